package io.hiveojai.store.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.function.IOBiConsumer;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.DocumentCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies an {@link Editor} to rows whose stored documents a store has looked up, usually many in
 * one request.
 */
public final class BatchEditor {
  private final Editor editor;
  private final DocumentEncoder encoder = new DocumentEncoder();
  private final ByteBuilder given = new ByteBuilder();

  public BatchEditor(Editor editor) {
    this.editor = editor;
  }

  /**
   * Returns the document's new fields, which are valid until the next edit.
   *
   * @param stored null if the table has no document with the row's id
   */
  public ByteBuilder edit(KeyedDocument row, @Nullable ByteBuilder stored) throws IOException {
    given.clear();
    given.write(row.fields(), 0, row.fields().length);
    return editor.edit(row.id(), stored, given);
  }

  /**
   * Edits every row, and passes on each id with its new fields.
   *
   * @param rows in id order, each id once
   * @param lookUp opens the stored documents that a filter on ids selects, in id order
   */
  public void editAll(
      Collection<KeyedDocument> rows,
      IOFunction<Filter, DocumentCursor> lookUp,
      IOBiConsumer<byte[], ByteBuilder> edited)
      throws IOException {
    IdSet ids = IdSet.only(rows.stream().map(KeyedDocument::id).collect(Collectors.toList()));
    try (DocumentCursor stored = lookUp.apply(Filter.of(ids))) {
      boolean more = stored.next();
      for (KeyedDocument row : rows) {
        boolean found = more && Arrays.equals(stored.id(), row.id());
        edited.accept(row.id(), edit(row, found ? encoder.withoutId(stored) : null));
        more = found ? stored.next() : more;
      }
    }
  }
}
