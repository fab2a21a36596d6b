package io.hiveojai.store.files;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.ojai.Value.Type;

/** Pushes the values of typed columns into sinks. One reader is built for each column. */
final class ColumnReaders {
  private static final int DIGITS_IN_A_LONG = 18;

  private ColumnReaders() {}

  private interface Reader {
    void push(DataGetters values, int index, ValueSink sink);

    default void pushNullable(DataGetters values, int index, ValueSink sink) {
      if (values.isNullAt(index)) {
        sink.putNull();
      } else {
        push(values, index, sink);
      }
    }
  }

  /** A column of a row or a member of a struct. Where it is null, the field is absent. */
  static final class Field {
    private final String name;
    private final int index;
    private final Reader reader;

    private Field(String name, int index, Reader reader) {
      this.name = name;
      this.index = index;
      this.reader = reader;
    }

    void push(InternalRow row, MapSink fields) {
      if (!row.isNullAt(index)) {
        ValueSink sink = fields.field(name);
        if (sink != null) {
          reader.push(row, index, sink);
        }
      }
    }
  }

  static List<Field> fieldsOf(RowType type) {
    List<Field> fields = new ArrayList<>();
    for (DataField field : type.getFields()) {
      fields.add(new Field(field.name(), fields.size(), of(field.type())));
    }
    return fields;
  }

  private static Reader of(DataType type) {
    switch (ColumnTypes.ojaiTypeOf(type)) {
      case BOOLEAN:
        return (values, i, sink) -> sink.putBoolean(values.getBoolean(i));
      case BYTE:
        return (values, i, sink) -> sink.putInteger(Type.BYTE, values.getByte(i));
      case SHORT:
        return (values, i, sink) -> sink.putInteger(Type.SHORT, values.getShort(i));
      case INT:
        return (values, i, sink) -> sink.putInteger(Type.INT, values.getInt(i));
      case LONG:
        return (values, i, sink) -> sink.putInteger(Type.LONG, values.getLong(i));
      case FLOAT:
        return (values, i, sink) -> sink.putFloat(values.getFloat(i));
      case DOUBLE:
        return (values, i, sink) -> sink.putDouble(values.getDouble(i));
      case DECIMAL:
        return decimal(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
      case STRING:
        return (values, i, sink) -> {
          BinaryString text = inOneArray(values.getString(i));
          sink.putString(text.getSegments()[0].getArray(), text.getOffset(), text.getSizeInBytes());
        };
      case BINARY:
        return (values, i, sink) -> {
          byte[] bytes = values.getBinary(i);
          sink.putBinary(bytes, 0, bytes.length);
        };
      case DATE:
        return (values, i, sink) -> sink.putDate(values.getInt(i));
      case TIMESTAMP:
        return (values, i, sink) -> {
          Timestamp time = values.getTimestamp(i, ColumnTypes.TIMESTAMP_PRECISION);
          long millis = time.getMillisecond();
          int nanos = (int) Math.floorMod(millis, 1000L) * 1_000_000 + time.getNanoOfMillisecond();
          sink.putTimestamp(Math.floorDiv(millis, 1000L), nanos);
        };
      case ARRAY:
        return array(of(((ArrayType) type).getElementType()));
      default:
        return type instanceof MapType
            ? map(of(((MapType) type).getValueType()))
            : struct(fieldsOf((RowType) type).toArray(new Field[0]));
    }
  }

  private static Reader decimal(int precision, int scale) {
    return precision <= DIGITS_IN_A_LONG
        ? (values, i, sink) ->
            sink.putDecimal(values.getDecimal(i, precision, scale).toUnscaledLong(), scale)
        : (values, i, sink) ->
            sink.putDecimal(values.getDecimal(i, precision, scale).toBigDecimal());
  }

  private static Reader array(Reader element) {
    return (values, index, sink) -> {
      InternalArray array = values.getArray(index);
      ArraySink elements = sink.putArray();
      for (int i = 0; i < array.size(); i++) {
        element.pushNullable(array, i, elements.element());
      }
      elements.end();
    };
  }

  private static Reader map(Reader value) {
    return (values, index, sink) -> {
      InternalMap map = values.getMap(index);
      InternalArray keys = map.keyArray();
      InternalArray entries = map.valueArray();
      MapSink fields = sink.putMap();
      for (int i = 0; i < map.size(); i++) {
        BinaryString key = inOneArray(keys.getString(i));
        ValueSink field =
            fields.field(key.getSegments()[0].getArray(), key.getOffset(), key.getSizeInBytes());
        if (field != null) {
          value.pushNullable(entries, i, field);
        }
      }
      fields.end();
    };
  }

  private static Reader struct(Field[] members) {
    return (values, index, sink) -> {
      InternalRow row = values.getRow(index, members.length);
      MapSink fields = sink.putMap();
      for (Field member : members) {
        member.push(row, fields);
      }
      fields.end();
    };
  }

  /** Only a row that was spilled can span pages. */
  private static BinaryString inOneArray(BinaryString text) {
    return text.getSegments().length == 1 ? text : text.copy();
  }
}
