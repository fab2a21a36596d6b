package io.hiveojai.store.files.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.format.BucketAssigner;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.ParquetBatchSize;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.SortedRunWriter;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/** Sorts one task's documents, then stages them as one sorted run for each bucket. */
public final class FileDocumentWriter implements DocumentWriter {
  private final PaimonTable table;
  private final WriteId write;
  private final BucketAssigner buckets;
  private final DocumentSorter sorter = new DocumentSorter();
  private final ParquetBatchSize batchSize = new ParquetBatchSize();

  private final Action action;
  private final Map<String, Shape> fields;

  /** Null unless the stored documents are edited, and so must be read. */
  private final @Nullable Editor editor;

  private FileDocumentWriter(
      PaimonTable table,
      WriteId write,
      Action action,
      Map<String, Shape> fields,
      @Nullable Editor editor) {
    this.table = table;
    this.write = write;
    this.action = action;
    this.fields = fields;
    this.editor = editor;
    buckets = new BucketAssigner(table.store().buckets());
  }

  public static DocumentWriter ofDocuments(
      PaimonTable table, WriteId write, Map<String, Shape> fields) {
    return new FileDocumentWriter(table, write, Action.PUT, fields, null);
  }

  public static DocumentWriter ofDeletions(PaimonTable table, WriteId write) {
    return new FileDocumentWriter(table, write, Action.DELETE, Collections.emptyMap(), null);
  }

  public static DocumentWriter ofEdits(
      PaimonTable table, WriteId write, Map<String, Shape> fields, Editor editor) {
    return new FileDocumentWriter(table, write, Action.PUT, fields, editor);
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder encoded) throws IOException {
    batchSize.count(id.length() + encoded.length());
    sorter.add(buckets.of(id.array(), id.length()), id, encoded);
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    try {
      return table.attempt("write", () -> new StagedFiles(writeFiles(heartbeat), null).encode());
    } catch (IOException e) {
      throw table.afterFailedWrite(e);
    }
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }

  private List<DataFile> writeFiles(Runnable heartbeat) throws IOException {
    if (sorter.isEmpty()) {
      return Collections.emptyList();
    }
    long version = write.baseVersion();
    List<DataFile> base = editor == null ? Collections.emptyList() : table.filesAt(version);
    // An edited document can be as large as the stored one, however small its edit is.
    int batchRows = Math.min(batchSize.rows(), ParquetBatchSize.rowsFor(base));
    Path root = new DataFileStaging(table, write).root();
    try (SortedRunWriter run =
        new SortedRunWriter(table, table.io(), root, fields, batchRows, heartbeat)) {
      if (editor != null) {
        Runnable pin = new PinRenewer(table, version, SnapshotPins.READERS, heartbeat);
        FileEditApplier edits = new FileEditApplier(table, base, editor, run, pin);
        sorter.drain(edits);
        edits.flush();
      } else if (action == Action.PUT) {
        sorter.drain((bucket, id, encoded) -> run.write(bucket, id, encoded, encoded.length));
      } else {
        sorter.drain((bucket, id, ignored) -> run.delete(bucket, id));
      }
      return run.finish();
    }
  }

  private enum Action {
    PUT,
    DELETE
  }
}
