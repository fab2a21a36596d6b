package io.hiveojai.cli.hive;

import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption.JAVA;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.copyToStandardObject;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.getStandardObjectInspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Makes Hive hand over fetched rows as cells. Its own formatters flatten nested values to text that
 * is not always JSON, and JDBC passes times through the host's zone and the Julian calendar.
 */
final class CellFormatter implements FetchFormatter<CellFormatter.Row> {
  private @Nullable ObjectInspector knownInspector;
  private List<ObjectInspector> copyInspectors = List.of();

  record Row(List<ResultCell> cells) {}

  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public Row convert(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<? extends StructField> fields = struct.getAllStructFieldRefs();
    if (inspector != knownInspector) {
      knownInspector = inspector;
      copyInspectors =
          fields.stream()
              .map(field -> getStandardObjectInspector(field.getFieldObjectInspector(), JAVA))
              .toList();
    }
    List<ResultCell> cells = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.get(i);
      Object value = struct.getStructFieldData(row, field);
      Object copy = copyToStandardObject(value, field.getFieldObjectInspector(), JAVA);
      cells.add(new ResultCell(copy, copyInspectors.get(i)));
    }
    return new Row(cells);
  }

  @Override
  public void close() {}
}
