package io.hiveojai.mapping.patch;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.binary.EncodedValue;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.write.RowEmitter;
import io.hiveojai.mapping.write.RowEmitters;
import java.util.BitSet;
import java.util.Map;

/**
 * Applies the rows of an UPDATE or a merging INSERT to stored documents. It may throw the unchecked
 * exceptions of a {@link RowEmitter} and a {@link DocumentEncoder}.
 */
public final class RowPatcher {
  private final RowConverter converter;
  private final RowEmitter emitter;
  private final DeclaredField root;
  private final ValuePatcher patch;
  private final DocumentDecoder decoder = new DocumentDecoder();
  private final DocumentEncoder shown = new DocumentEncoder();

  /**
   * @param assigned the columns that the statement assigns
   * @param cleared those that it assigns a literal NULL. That removes the stored value even if it
   *     already reads as NULL because it does not convert
   */
  public RowPatcher(TableMapping table, BitSet assigned, BitSet cleared, NullHandling nulls)
      throws DefinitionException {
    converter = new RowConverter(table, assigned);
    emitter =
        new RowEmitters(table, column -> assigned.get(column.index())).of(table.rowInspector());
    root = DeclaredField.of(table, cleared);
    patch = new ValuePatcher(nulls);
  }

  /**
   * Returns the document's new fields, which are valid until the next call.
   *
   * @param given the assigned columns, as a {@link RowEmitter} wrote them
   */
  public ByteBuilder apply(ByteBuilder stored, ByteBuilder given) {
    // A value that does not convert is NULL here, as it was to the statement.
    converter.convert(
        sink -> {
          decoder.pushFields(stored.array(), 0, stored.length(), sink);
          sink.end();
        });
    emitter.emit(converter.values(), shown.begin());
    return patch.document(fieldsOf(stored), fieldsOf(shown.encoded()), fieldsOf(given), root);
  }

  private static Map<String, EncodedValue> fieldsOf(ByteBuilder document) {
    return EncodedValue.fieldsOf(document.array(), document.length());
  }
}
