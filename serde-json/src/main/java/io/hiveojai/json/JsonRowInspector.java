package io.hiveojai.json;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Shows Hive a {@link JsonRow}, one column at a time. */
final class JsonRowInspector extends StructObjectInspector {
  private final StructObjectInspector standard;

  JsonRowInspector(StructObjectInspector standard) {
    this.standard = standard;
  }

  @Override
  public @Nullable Object getStructFieldData(@Nullable Object row, StructField field) {
    return row instanceof JsonRow
        ? ((JsonRow) row).get(field.getFieldID())
        : standard.getStructFieldData(row, field);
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
  public List<? extends StructField> getAllStructFieldRefs() {
    return standard.getAllStructFieldRefs();
  }

  @Override
  public StructField getStructFieldRef(String name) {
    return standard.getStructFieldRef(name);
  }

  @Override
  public String getTypeName() {
    return standard.getTypeName();
  }

  @Override
  public Category getCategory() {
    return Category.STRUCT;
  }

  /** Unless a partition's inspector equals its table's, Hive copies every column of every row. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonRowInspector
        && standard.equals(((JsonRowInspector) other).standard);
  }

  @Override
  public int hashCode() {
    return standard.hashCode();
  }
}
