package io.hiveojai.json;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.jspecify.annotations.Nullable;

/**
 * Shows Hive a {@link JsonRow}, one column at a time. Unless a partitioned table's inspector is a
 * standard one and equals its partitions', Hive copies every column of every row.
 */
final class JsonRowInspector extends StandardStructObjectInspector {
  JsonRowInspector(
      List<String> names, List<ObjectInspector> types, @Nullable List<String> comments) {
    super(names, types, comments);
  }

  @Override
  public @Nullable Object getStructFieldData(@Nullable Object row, StructField field) {
    return row instanceof JsonRow
        ? ((JsonRow) row).get(field.getFieldID())
        : super.getStructFieldData(row, field);
  }

  @Override
  public @Nullable List<@Nullable Object> getStructFieldsDataAsList(@Nullable Object row) {
    if (row == null) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (StructField field : getAllStructFieldRefs()) {
      values.add(getStructFieldData(row, field));
    }
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonRowInspector
        && getTypeName().equals(((JsonRowInspector) other).getTypeName());
  }

  @Override
  public int hashCode() {
    return getTypeName().hashCode();
  }
}
