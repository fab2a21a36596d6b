package io.hiveojai.json;

import io.hiveojai.compat.PortableSerDe;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.write.RowEmitters;
import io.hiveojai.mapping.write.UnwritableException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** The JSON SerDe of one table. */
final class JsonCodec implements PortableSerDe.Codec {
  private final JsonTable table;
  private final TableMapping mapping;
  private final TaskContext context;
  private final RowEmitters emitters;
  private final Text line = new Text();
  private JsonWriter json = newWriter();
  private @Nullable JsonRow row;

  JsonCodec(JsonTable table, TaskContext context) {
    this.table = table;
    this.context = context;
    mapping = table.mapping();
    emitters = new RowEmitters(mapping, column -> !table.isErrorColumn(column.index()));
  }

  @Override
  public ObjectInspector inspector() {
    return mapping.rowInspector(JsonRowInspector::new);
  }

  @Override
  public Object deserialize(Writable record) {
    if (row == null) {
      row = new JsonRow(table, context);
    }
    // A text file gives Text, and a sequence file may give BytesWritable.
    row.read((BinaryComparable) record);
    return row;
  }

  @Override
  public Writable serialize(Object values, ObjectInspector inspector) throws SerDeException {
    table.requireWritable();
    try {
      emitters.of(inspector).emit(values, json.putMap());
    } catch (UnwritableException e) {
      json = newWriter();
      throw new SerDeException(
          "Cannot write " + mapping.tableName() + e.path() + ": " + e.getMessage() + ".", e);
    }
    if (line.getLength() > Limits.DOCUMENT_BYTES) {
      throw new SerDeException(
          String.format(
              "Cannot write a record of %s: %s.",
              mapping.tableName(), LimitException.tooLarge().getMessage()));
    }
    return line;
  }

  private JsonWriter newWriter() {
    return new JsonWriter(text -> line.set(text.array(), 0, text.length()));
  }
}
