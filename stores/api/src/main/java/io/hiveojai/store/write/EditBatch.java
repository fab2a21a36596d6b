package io.hiveojai.store.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.function.IOBiConsumer;
import io.hiveojai.store.read.DocumentCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies an {@link Editor} to a batch of rows. A store looks up all of {@link #ids} in one
 * request, and then hands over the documents that it has found.
 */
public final class EditBatch {
  private final Editor editor;
  private final NavigableMap<byte[], KeyedDocument> rows;

  /** Of several rows with one id, the last counts. */
  public EditBatch(Editor editor, List<KeyedDocument> batch) {
    this.editor = editor;
    rows = KeyedDocument.latestOf(batch);
  }

  /** The ids of the rows that have not been edited yet. The set shrinks with each edit. */
  public NavigableSet<byte[]> ids() {
    return rows.navigableKeySet();
  }

  /**
   * Edits the row of one of {@link #ids}. The result is valid until the next edit.
   *
   * @param stored null if the table has no document with the id
   */
  public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored) throws IOException {
    KeyedDocument row = Objects.requireNonNull(rows.remove(id));
    return editor.edit(id, stored, ByteBuilder.of(row.fields()));
  }

  /**
   * Edits every row, and passes each id and its new fields on in id order.
   *
   * @param stored the stored documents among {@link #ids}, in id order
   */
  public void editAll(DocumentCursor stored, IOBiConsumer<byte[], ByteBuilder> edited)
      throws IOException {
    DocumentEncoder encoder = new DocumentEncoder();
    boolean more = stored.next();
    while (!rows.isEmpty()) {
      byte[] id = rows.firstKey();
      boolean found = more && Arrays.equals(stored.id(), id);
      edited.accept(id, edit(id, found ? encoder.withoutId(stored) : null));
      more = found ? stored.next() : more;
    }
  }
}
