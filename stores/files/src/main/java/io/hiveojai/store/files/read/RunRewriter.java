package io.hiveojai.store.files.read;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import java.io.IOException;
import java.util.List;

/**
 * Merges files of one bucket into one sorted run without replaced rows. Each new file chooses its
 * layout afresh. Compactions use this, and so do readers that must spill.
 */
public final class RunRewriter {
  private final FileTable table;
  private final IOSupplier<SortedRunWriter> writers;
  private final Runnable heartbeat;

  public RunRewriter(FileTable table, IOSupplier<SortedRunWriter> writers, Runnable heartbeat) {
    this.table = table;
    this.writers = writers;
    this.heartbeat = heartbeat;
  }

  /**
   * Returns the new files, which have no sequence number yet.
   *
   * @param others the files that may have replaced rows of these
   * @param mode must keep the deletions if an older file lacks their marks
   */
  public List<DataFile> rewrite(
      List<DataFile> files,
      List<DataFile> others,
      Filter filter,
      Projection projection,
      ReadMode mode)
      throws IOException {
    DocumentEncoder encoder = new DocumentEncoder();
    try (FileDocumentReader documents =
            new FileDocumentReader(table, files, others, filter, projection, mode, heartbeat);
        SortedRunWriter run = writers.get()) {
      // A writer holds a stripe in buffers that grow in steps, and the values of a block.
      documents.countWriter(2 * Math.min(ColumnFileWriter.STRIPE_BYTES, DataFile.weightOf(files)));
      while (documents.next()) {
        if (documents.isDeletion()) {
          run.delete(files.get(0).bucket, documents.id());
        } else {
          ByteBuilder fields = encoder.withoutId(documents);
          run.write(files.get(0).bucket, documents.id(), fields.array(), fields.length());
        }
      }
      return run.finish();
    }
  }
}
