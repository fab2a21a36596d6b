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

/** Applies rows to stored documents. It may throw as a {@link RowEmitter} and an encoder do. */
public final class RowPatcher {
  private final RowConverter converter;
  private final RowEmitter emitter;
  private final DeclaredField root;
  private final ValuePatcher patch;
  private final DocumentDecoder decoder = new DocumentDecoder();
  private final DocumentEncoder shown = new DocumentEncoder();

  /**
   * @param assigned the columns that rows give
   * @param cleared those that are set to the word NULL, which removes even a value that reads as
   *     NULL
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
   * {@code given} holds the assigned columns, as an emitter wrote them. Valid until the next call.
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
