package io.hiveojai.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.hiveojai.cli.hive.ResultCell;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
final class JsonPrinter implements RowPrinter {
  private final List<String> keys;
  private final JsonGenerator json;

  JsonPrinter(List<String> columns, Writer out) throws IOException {
    keys = columns;
    json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
  }

  @Override
  public void print(List<List<ResultCell>> rows) throws IOException {
    for (List<ResultCell> row : rows) {
      json.writeStartObject();
      for (int i = 0; i < row.size(); i++) {
        json.writeFieldName(keys.get(i));
        write(row.get(i).value(), row.get(i).inspector());
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
    json.flush();
  }

  private void write(@Nullable Object value, ObjectInspector inspector) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (inspector instanceof PrimitiveObjectInspector primitive) {
      writePrimitive(value, primitive);
    } else if (inspector instanceof ListObjectInspector list) {
      json.writeStartArray();
      for (Object element : list.getList(value)) {
        write(element, list.getListElementObjectInspector());
      }
      json.writeEndArray();
    } else {
      json.writeStartObject();
      writeMembers(value, inspector);
      json.writeEndObject();
    }
  }

  private void writeMembers(Object value, ObjectInspector inspector) throws IOException {
    if (inspector instanceof MapObjectInspector map) {
      for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
        json.writeFieldName(text(entry.getKey(), map.getMapKeyObjectInspector()));
        write(entry.getValue(), map.getMapValueObjectInspector());
      }
    } else if (inspector instanceof UnionObjectInspector union) {
      byte tag = union.getTag(value);
      json.writeFieldName(Byte.toString(tag));
      write(union.getField(value), union.getObjectInspectors().get(tag));
    } else {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      for (StructField field : struct.getAllStructFieldRefs()) {
        json.writeFieldName(field.getFieldName());
        write(struct.getStructFieldData(value, field), field.getFieldObjectInspector());
      }
    }
  }

  private void writePrimitive(Object value, PrimitiveObjectInspector type) throws IOException {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> json.writeBoolean((Boolean) value);
      case BYTE, SHORT, INT, LONG -> json.writeNumber(((Number) value).longValue());
      // Jackson quotes NaN and the infinities, for which JSON has no number.
      case FLOAT -> json.writeNumber((Float) value);
      case DOUBLE -> json.writeNumber((Double) value);
      case DECIMAL -> json.writeNumber(JdbcText.scaled((HiveDecimal) value, type).toPlainString());
      default -> json.writeString(text(value, type));
    }
  }

  private static String text(@Nullable Object value, ObjectInspector inspector) {
    return value instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : JdbcText.of(new ResultCell(value, inspector));
  }
}
