package io.hiveojai.mapping.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.mapping.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Turns a table's rows into documents. Its methods may throw {@link UnwritableException}. */
public final class RowEmitter {
  private final FieldEmitter[] columns;
  private final FieldEmitter[] fields;
  private final ScalarBytes raw =
      new ScalarBytes() {
        @Override
        public void putBinary(byte[] bytes, int offset, int length) {
          putString(bytes, offset, length);
        }
      };

  RowEmitter(List<Column> declared, StructObjectInspector source, Predicate<Column> isField) {
    columns = new FieldEmitter[declared.size()];
    List<FieldEmitter> written = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      Column column = declared.get(i);
      columns[i] =
          new FieldEmitter(column.field(), column.type(), source, i, nulls(column, declared));
      if (isField.test(column)) {
        written.add(columns[i]);
      }
    }
    fields = written.toArray(new FieldEmitter[0]);
  }

  /** Pushes the row's fields into the sink, and ends it. */
  public void emit(Object row, MapSink sink) {
    FieldEmitter.emitAll(fields, row, sink);
  }

  /** The bytes of a STRING or BINARY column, valid until the next call; null for NULL. */
  public @Nullable ByteBuilder bytesOf(Object row, int column) {
    columns[column].emit(columns[column].valueIn(row), raw);
    return raw.bytes();
  }

  /** Were a NULL left out, a field whose key differs only in case would show through. */
  private static FieldEmitter.Nulls nulls(Column column, List<Column> declared) {
    String folded = FieldNames.fold(column.field());
    long alike = declared.stream().filter(c -> FieldNames.fold(c.field()).equals(folded)).count();
    return alike > 1 ? FieldEmitter.Nulls.EXPLICIT : FieldEmitter.Nulls.LEFT_OUT;
  }
}
