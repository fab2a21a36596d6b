package io.hiveojai.store.files;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Sorts one task's documents, then writes them as one run of files for each bucket. */
final class FileDocumentWriter implements DocumentWriter {
  private final TableFiles table;
  private final Staging staging;
  private final Map<String, Shape> fields;

  /** The files whose documents go into the new ones. */
  private final IOSupplier<List<DataFile>> base;

  private final Drain drain;
  private final Buckets buckets;
  private final DocumentSorter sorter = new DocumentSorter();
  private final BatchSize batchSize = new BatchSize();

  private FileDocumentWriter(
      TableFiles table,
      WriteId write,
      Map<String, Shape> fields,
      IOSupplier<List<DataFile>> base,
      Drain drain) {
    this.table = table;
    staging = new Staging(table, write);
    this.base = base;
    this.drain = drain;
    this.fields = fields;
    buckets = table.newBuckets();
  }

  static DocumentWriter ofDocuments(TableFiles table, WriteId write, Map<String, Shape> fields) {
    return new FileDocumentWriter(
        table,
        write,
        fields,
        Collections::emptyList,
        (sorter, none, run, heartbeat) ->
            sorter.drain((bucket, id, encoded) -> run.write(bucket, id, encoded, encoded.length)));
  }

  static DocumentWriter ofDeletions(TableFiles table, WriteId write) {
    return new FileDocumentWriter(
        table,
        write,
        Collections.emptyMap(),
        Collections::emptyList,
        (sorter, none, run, heartbeat) ->
            sorter.drain((bucket, id, ignored) -> run.delete(bucket, id)));
  }

  static DocumentWriter ofEdits(
      TableFiles table, WriteId write, Map<String, Shape> fields, Editor editor) {
    return new FileDocumentWriter(
        table,
        write,
        fields,
        () -> table.filesAt(write.baseVersion()),
        (sorter, base, run, heartbeat) -> {
          Edits edits =
              new Edits(
                  table,
                  base,
                  editor,
                  run,
                  new Lease(table, write.baseVersion()).renewedWith(heartbeat));
          sorter.drain(edits);
          edits.flush();
        });
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder encoded) throws IOException {
    batchSize.count(id.length() + encoded.length());
    sorter.add(buckets.of(id.array(), id.length()), id, encoded);
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    try {
      return Part.ofDocuments(
              table.attempt(
                  "write",
                  () -> sorter.isEmpty() ? Collections.emptyList() : writeFiles(heartbeat)))
          .encode();
    } catch (IOException e) {
      throw table.afterFailedWrite(e);
    }
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }

  private List<DataFile> writeFiles(Runnable heartbeat) throws IOException {
    List<DataFile> stored = base.get();
    int batchRows = Math.min(batchSize.rows(), BatchSize.rowsFor(stored));
    PaimonStore store =
        table.store(
            table.volume().io(),
            staging.root(),
            table.schemas().latestWith(fields),
            RunWriter.settings(batchRows));
    try (RunWriter run = new RunWriter(store, heartbeat)) {
      drain.run(sorter, stored, run, heartbeat);
      return run.finish();
    }
  }

  /** Turns the sorted input into rows. */
  private interface Drain {
    void run(DocumentSorter sorter, List<DataFile> base, RunWriter run, Runnable heartbeat)
        throws IOException;
  }
}
