package io.hiveojai.store.hbase.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.UnversionedTable;
import io.hiveojai.store.write.BatchEditor;
import io.hiveojai.store.write.BatchWriter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.List;

/** Edits the rows a batch at a time, and gives the results to a plain writer. */
public final class EditingWriter extends BatchWriter {
  private static final long BATCH_BYTES = 4 << 20;

  private final UnversionedTable table;
  private final Editor editor;
  private final DocumentWriter out;

  public EditingWriter(UnversionedTable table, Editor editor, DocumentWriter out) {
    super(BATCH_BYTES);
    this.table = table;
    this.editor = editor;
    this.out = out;
  }

  @Override
  protected void take(List<KeyedDocument> entries) throws IOException {
    new BatchEditor(editor)
        .editAll(
            KeyedDocument.latestOf(entries).values(),
            ids -> new OrderedReader(table, table.versionToRead(), ids, editor.projection()),
            (id, fields) -> out.put(ByteBuilder.of(id), fields));
  }

  @Override
  protected StagedPart finish(List<KeyedDocument> entries, Runnable heartbeat) throws IOException {
    take(entries);
    return out.finish(heartbeat);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
