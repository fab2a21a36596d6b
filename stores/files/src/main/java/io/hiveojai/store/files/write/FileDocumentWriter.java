package io.hiveojai.store.files.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.BucketAssigner;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts one task's documents, then stages them as one sorted run for each bucket. */
public final class FileDocumentWriter implements DocumentWriter {
  private final FileTable table;
  private final WriteId write;
  private final BucketAssigner buckets;
  private final DocumentSorter sorter = new DocumentSorter();
  private final Compaction compaction;
  private final Action action;
  private final Map<String, Shape> fields;

  /** Null unless the stored documents are edited, and so must be read. */
  private final @Nullable Editor editor;

  /** What a task may rewrite once it has written its own files. */
  public interface Compaction {
    List<StagedFiles.Rewrite> after(List<DataFile> written, Runnable heartbeat);
  }

  /** What a writer does with the ids that it is given. */
  public enum Action {
    PUT,
    DELETE
  }

  /** {@code fields} are those that the documents are expected to have. */
  public FileDocumentWriter(
      FileTable table,
      WriteId write,
      Action action,
      Map<String, Shape> fields,
      @Nullable Editor editor,
      Compaction compaction) {
    this.table = table;
    this.write = write;
    this.action = action;
    this.fields = fields;
    this.editor = editor;
    this.compaction = compaction;
    buckets = new BucketAssigner(table.buckets());
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder encoded) throws IOException {
    sorter.add(buckets.of(id.array(), id.length()), id, encoded);
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    try {
      return table.attempt(
          "write",
          () -> {
            List<DataFile> files = writeFiles(heartbeat);
            // The sorter's memory is free for the compaction.
            sorter.close();
            return new StagedFiles(files, compaction.after(files, heartbeat)).encode();
          });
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
    table.schemas().declare(fields);
    try (SortedRunWriter run = new DataFileStaging(table, write).newWriter(heartbeat)) {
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
}
