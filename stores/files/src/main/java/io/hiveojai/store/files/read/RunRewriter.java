package io.hiveojai.store.files.read;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.ParquetBatchSize;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.SortedRunWriter;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * Merges files of one bucket into one sorted run, under the table's latest schema. Compactions use
 * it, and so do readers that must spill.
 */
public final class RunRewriter {
  private final PaimonTable table;
  private final FileIO io;
  private final Path root;
  private final Runnable heartbeat;

  /** The new files are written under {@code root}. */
  public RunRewriter(PaimonTable table, FileIO io, Path root, Runnable heartbeat) {
    this.table = table;
    this.io = io;
    this.root = root;
    this.heartbeat = heartbeat;
  }

  /**
   * Returns the new files, which have the highest sequence number of the old ones.
   *
   * @param mode must keep the deletions if older files remain, whose documents those hide
   */
  public List<DataFile> rewrite(
      List<DataFile> files, IdSet ids, Projection projection, ReadMode mode) throws IOException {
    int batchRows = ParquetBatchSize.rowsFor(files);
    DocumentEncoder encoder = new DocumentEncoder();
    try (FileDocumentReader documents =
            new FileDocumentReader(table, files, Filter.of(ids), projection, mode, heartbeat);
        SortedRunWriter run =
            new SortedRunWriter(table, io, root, Collections.emptyMap(), batchRows, heartbeat)) {
      // A writer holds a row group, and a copy of it while it flushes.
      documents.countWriter(
          2 * Math.min(SortedRunWriter.ROW_GROUP_BYTES, DataFile.weightOf(files)));
      while (documents.next()) {
        if (documents.isDeletion()) {
          run.delete(files.get(0).bucket, documents.id());
        } else {
          ByteBuilder fields = encoder.withoutId(documents);
          run.write(files.get(0).bucket, documents.id(), fields.array(), fields.length());
        }
      }
      long highest = DataFile.maxSequenceNumber(files);
      List<DataFile> merged = run.finish();
      merged.replaceAll(file -> file.withSequenceNumber(highest));
      return merged;
    }
  }
}
