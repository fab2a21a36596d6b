package io.hiveojai.mapping.table;

import io.hiveojai.document.Excerpt;
import io.hiveojai.document.FieldNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** How the rows of one Hive table map to documents. Immutable. */
public final class TableMapping {
  /** Prefix of the properties that name a column's field. */
  public static final String FIELD_PREFIX = "mapping.";

  /** The properties that every mapped table takes. */
  public static final List<Property<?>> PROPERTIES = Collections.singletonList(OnError.PROPERTY);

  private final String tableName;
  private final List<Column> columns;
  private final OnError onError;

  /** {@code fixedFields} gives the field of any column that the user does not get to map. */
  public TableMapping(TableProperties properties, Map<String, String> fixedFields)
      throws DefinitionException {
    tableName = properties.tableName();
    onError = properties.get(OnError.PROPERTY);
    List<String> names = columnNames(properties);
    List<TypeInfo> types =
        TypeInfoUtils.getTypeInfosFromTypeString(
            properties.asMap().getOrDefault(serdeConstants.LIST_COLUMN_TYPES, ""));
    Map<String, String> fields = mappedFields(properties, names, fixedFields);
    Map<String, String> columnOfField = new HashMap<>();
    List<Column> all = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      String field = fields.getOrDefault(name, name);
      String rival = columnOfField.put(field, name);
      if (rival != null) {
        throw properties.invalid(
            String.format(
                "the columns %s and %s both stand for the field %s. Keep one of them.",
                rival, name, Excerpt.quoted(field)));
      }
      all.add(column(properties, name, field, types.get(i)));
    }
    columns = Collections.unmodifiableList(all);
  }

  /** The columns' names in lower case. */
  public static List<String> columnNames(TableProperties properties) {
    Map<String, String> values = properties.asMap();
    String names = values.getOrDefault(serdeConstants.LIST_COLUMNS, "");
    String delimiter = values.getOrDefault(serdeConstants.COLUMN_NAME_DELIMITER, ",");
    return names.isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(FieldNames.fold(names).split(Pattern.quote(delimiter), -1));
  }

  public String tableName() {
    return tableName;
  }

  public List<Column> columns() {
    return columns;
  }

  public OnError onError() {
    return onError;
  }

  /** Inspects a row that is a list or an array of the columns' Writables. */
  public StructObjectInspector rowInspector() {
    List<String> names = new ArrayList<>();
    List<ObjectInspector> types = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
      types.add(column.type());
    }
    return ObjectInspectorFactory.getStandardStructObjectInspector(names, types);
  }

  private static Column column(TableProperties properties, String name, String field, TypeInfo type)
      throws DefinitionException {
    ObjectInspector inspector = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
    try {
      return new Column(name, field, inspector, OjaiTypes.shapeOf(inspector));
    } catch (IllegalArgumentException e) {
      throw properties.invalid("the column " + name + " " + e.getMessage());
    }
  }

  private static Map<String, String> mappedFields(
      TableProperties properties, List<String> names, Map<String, String> fixedFields)
      throws DefinitionException {
    Map<String, String> fields = new HashMap<>(fixedFields);
    for (Map.Entry<String, String> entry : properties.asMap().entrySet()) {
      String key = FieldNames.fold(entry.getKey());
      if (!key.startsWith(FIELD_PREFIX) || names.isEmpty()) {
        continue;
      }
      String column = key.substring(FIELD_PREFIX.length());
      if (!names.contains(column)) {
        throw properties.invalid(
            String.format(
                "the property '%s' names no column. Did you mean '%s%s'?",
                Excerpt.of(entry.getKey()), FIELD_PREFIX, Spelling.nearest(column, names)));
      }
      String earlier = fields.put(column, entry.getValue());
      if (earlier != null && !earlier.equals(entry.getValue())) {
        throw properties.invalid(
            String.format(
                "the column %s already stands for the field %s. Remove the property '%s'.",
                column, Excerpt.quoted(earlier), entry.getKey()));
      }
    }
    return fields;
  }
}
