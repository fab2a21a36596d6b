package io.hiveojai.store.files;

import io.hiveojai.document.DocumentDecoder;
import io.hiveojai.document.MapSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.RowType;

/** Joins a row's typed columns and its overflow into one document again. */
final class RowJoiner {
  private final ColumnReaders.Field[] columns;
  private final DocumentDecoder overflow = new DocumentDecoder();

  RowJoiner(RowType type) {
    List<ColumnReaders.Field> fields = new ArrayList<>(ColumnReaders.fieldsOf(type));
    fields.remove(Schemas.OVERFLOW_COLUMN);
    columns = fields.toArray(new ColumnReaders.Field[0]);
  }

  void push(InternalRow row, MapSink sink) {
    for (ColumnReaders.Field column : columns) {
      column.push(row, sink);
    }
    if (!row.isNullAt(Schemas.OVERFLOW_COLUMN)) {
      byte[] encoded = row.getBinary(Schemas.OVERFLOW_COLUMN);
      overflow.pushFields(encoded, 0, encoded.length, sink);
    }
    sink.end();
  }
}
