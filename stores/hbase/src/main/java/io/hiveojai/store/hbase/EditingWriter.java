package io.hiveojai.store.hbase;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentEncoder;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.Editor;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.StagedPart;
import io.hiveojai.store.server.BatchWriter;
import io.hiveojai.store.server.Entry;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;

/** Looks up the documents of many rows at a time, and stages what an editor makes of them. */
final class EditingWriter extends BatchWriter {
  private static final long BATCH_BYTES = 4 << 20;

  private final HBaseTable table;
  private final Editor editor;
  private final DocumentWriter out;
  private final DocumentEncoder encoder = new DocumentEncoder();

  EditingWriter(HBaseTable table, Editor editor, DocumentWriter out) {
    super(BATCH_BYTES);
    this.table = table;
    this.editor = editor;
    this.out = out;
  }

  @Override
  protected void take(List<Entry> entries) throws IOException {
    NavigableMap<byte[], Entry> rows = Entry.latestOf(entries);
    Filter ids = Filter.of(IdSet.only(rows.keySet()));
    try (OrderedReader stored = new OrderedReader(table, 0, ids, editor.projection())) {
      boolean more = stored.next();
      for (Entry row : rows.values()) {
        boolean found = more && Arrays.equals(stored.id(), row.id());
        out.put(
            ByteBuilder.of(row.id()),
            editor.edit(
                row.id(), found ? encoder.withoutId(stored) : null, ByteBuilder.of(row.fields())));
        more = found ? stored.next() : more;
      }
    }
  }

  @Override
  protected StagedPart finish(List<Entry> entries, Runnable heartbeat) throws IOException {
    take(entries);
    return out.finish(heartbeat);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
