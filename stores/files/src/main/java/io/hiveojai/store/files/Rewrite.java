package io.hiveojai.store.files;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** Merges files of one bucket into one run, under the table's latest schema. */
final class Rewrite {
  private final TableFiles table;
  private final FileIO io;
  private final Path root;
  private final Runnable heartbeat;

  /** The new files are written under {@code root}. */
  Rewrite(TableFiles table, FileIO io, Path root, Runnable heartbeat) {
    this.table = table;
    this.io = io;
    this.root = root;
    this.heartbeat = heartbeat;
  }

  /**
   * {@code purpose} keeps the deletions as {@link Purpose#CHANGES}, as it must over older files.
   */
  List<DataFile> of(
      List<DataFile> files, IdSet ids, Projection projection, Purpose purpose, long stamp)
      throws IOException {
    PaimonStore target =
        table.store(
            io, root, table.schemas().latest(), RunWriter.settings(BatchSize.rowsFor(files)));
    DocumentEncoder encoder = new DocumentEncoder();
    try (FileDocumentReader documents =
            new FileDocumentReader(table, files, Filter.of(ids), projection, purpose, heartbeat);
        RunWriter run = new RunWriter(target, heartbeat)) {
      // A writer holds a row group, and a copy of it while it flushes.
      documents.countWriter(2 * Math.min(RunWriter.ROW_GROUP_BYTES, DataFile.weightOf(files)));
      while (documents.next()) {
        if (documents.isDeletion()) {
          run.delete(files.get(0).bucket, documents.id());
        } else {
          ByteBuilder fields = encoder.withoutId(documents);
          run.write(files.get(0).bucket, documents.id(), fields.array(), fields.length());
        }
      }
      return run.finish().stream()
          .map(file -> file.stamped(target, stamp))
          .collect(Collectors.toList());
    }
  }
}
