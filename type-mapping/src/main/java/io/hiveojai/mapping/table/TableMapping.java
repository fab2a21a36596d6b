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
import org.jspecify.annotations.Nullable;

/** How the rows of one Hive table map to documents. Immutable. */
public final class TableMapping {
  /** Prefix of the properties that name a column's field. */
  public static final String FIELD_PREFIX = "mapping.";

  /** The properties that every mapped table takes. */
  public static final List<Property<?>> PROPERTIES = Collections.singletonList(OnError.PROPERTY);

  private final String tableName;
  private final List<Column> columns;
  private final List<String> comments;
  private final OnError onError;

  /** {@code fixedFields} gives the field of any column that the user does not get to map. */
  public TableMapping(TableProperties properties, Map<String, String> fixedFields)
      throws DefinitionException {
    tableName = properties.tableName();
    onError = properties.get(OnError.PROPERTY);
    comments =
        Arrays.asList(properties.asMap().getOrDefault("columns.comments", "").split("\0", -1));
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
    return rowInspector(ObjectInspectorFactory::getStandardStructObjectInspector);
  }

  public StructObjectInspector rowInspector(InspectorFactory factory) {
    List<String> names = new ArrayList<>();
    List<ObjectInspector> types = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
      types.add(column.type());
    }
    // DESCRIBE takes the comments from the inspector.
    return factory.create(names, types, comments.size() == names.size() ? comments : null);
  }

  /** Makes an inspector of rows. */
  public interface InspectorFactory {
    StructObjectInspector create(
        List<String> names, List<ObjectInspector> types, @Nullable List<String> comments);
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
      String earlier = fields.put(column, entry.getValue());
      if (earlier != null && !earlier.equals(entry.getValue())) {
        throw properties.invalid(
            String.format(
                "the column %s already stands for the field %s. Remove the property '%s'.",
                column, Excerpt.quoted(earlier), entry.getKey()));
      }
    }
    for (String column : fields.keySet()) {
      refuseSlip(properties, column, names, fields);
    }
    return fields;
  }

  /**
   * A mapping may outlive its column, or come before it, as Hive 3 cannot unset one. But if it all
   * but names a column that has none, that column would silently read as NULL.
   */
  private static void refuseSlip(
      TableProperties properties, String column, List<String> names, Map<String, String> fields)
      throws DefinitionException {
    String nearest = Spelling.nearest(column, names);
    if (!fields.containsKey(nearest) && Spelling.isSlip(column, nearest)) {
      throw properties.invalid(
          String.format(
              "the property '%1$s%2$s' names no column. Did you mean '%1$s%3$s'?",
              FIELD_PREFIX, Excerpt.of(column), nearest));
    }
  }
}
