package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.read.FileDocumentReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.BatchEditor;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.KeyedDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes rows sorted by bucket and id, looks up their stored documents, and writes the edited ones.
 * It looks up many ids at a time, so that a few edits read a few pages, and many edits read each
 * page only once.
 */
final class FileEditApplier implements DocumentSorter.Receiver {
  private static final int IDS_AT_ONCE = 1 << 16;
  private static final long BYTES_AT_ONCE = 16 << 20;

  private final FileTable table;
  private final List<DataFile> base;
  private final Editor editor;
  private final SortedRunWriter out;
  private final Runnable heartbeat;
  private final List<KeyedDocument> rows = new ArrayList<>();
  private int bucket;
  private long bytes;

  FileEditApplier(
      FileTable table,
      List<DataFile> base,
      Editor editor,
      SortedRunWriter out,
      Runnable heartbeat) {
    this.table = table;
    this.base = base;
    this.editor = editor;
    this.out = out;
    this.heartbeat = heartbeat;
  }

  @Override
  public void accept(int inBucket, byte[] id, byte[] encoded) throws IOException {
    if (inBucket != bucket || rows.size() == IDS_AT_ONCE || bytes > BYTES_AT_ONCE) {
      flush();
    }
    bucket = inBucket;
    rows.add(new KeyedDocument(id, encoded));
    bytes += 2L * id.length + encoded.length;
  }

  void flush() throws IOException {
    List<DataFile> files = SortedRuns.inBucket(base, bucket);
    new BatchEditor(editor)
        .editAll(
            rows,
            ids ->
                new FileDocumentReader(
                    table, files, files, ids, editor.projection(), ReadMode.WITH_IDS, heartbeat),
            (id, fields) -> out.write(bucket, id, fields.array(), fields.length()));
    rows.clear();
    bytes = 0;
  }
}
