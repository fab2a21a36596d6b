package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
  /** The properties that every mapped table takes. */
  public static final List<Property<?>> PROPERTIES =
      Collections.unmodifiableList(
          Arrays.asList(
              OnError.PROPERTY,
              TimeFormats.PROPERTY,
              ColumnPaths.KEY,
              ColumnPaths.PATH,
              ColumnPaths.REST));

  /** For JSON tables: the column that describes a bad record. It is empty for none. */
  public static final Property<String> ERROR_COLUMN =
      Property.of(text -> FieldNames.fold(text.trim()), "ojai.column.error");

  private static final String COMMENTS = "columns.comments";

  private final TableProperties properties;
  private final Dialect dialect;
  private final List<Column> columns;
  private final OnError onError;

  /** {@code fixedFields} gives the field of any column that the user does not get to map. */
  public TableMapping(TableProperties properties, Dialect dialect, Map<String, String> fixedFields)
      throws DefinitionException {
    this.properties = properties;
    this.dialect = dialect;
    onError = properties.get(OnError.PROPERTY);
    List<String> names = columnNames(properties);
    List<TypeInfo> types = TypeInfoUtils.getTypeInfosFromTypeString(columnTypes(properties));
    ColumnPaths paths = new ColumnPaths(properties, names, fixedFields);
    List<Column> all = new ArrayList<>();
    for (String name : names) {
      all.add(column(all.size(), name, paths.of(name), types.get(all.size())));
    }
    columns = Collections.unmodifiableList(all);
  }

  /** The table's columns as they would be without any of its properties. */
  public static TableMapping ofColumns(TableProperties table) throws DefinitionException {
    TableProperties bare = new TableProperties(table.essentials(Collections.emptyList(), COMMENTS));
    return new TableMapping(bare, Dialect.ofDocuments(bare), Collections.emptyMap());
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

  static String columnTypes(TableProperties properties) {
    return properties.asMap().getOrDefault(serdeConstants.LIST_COLUMN_TYPES, "");
  }

  public String tableName() {
    return properties.tableName();
  }

  public List<Column> columns() {
    return columns;
  }

  public Dialect dialect() {
    return dialect;
  }

  public OnError onError() {
    return onError;
  }

  /** Columns may read the same value, but two cannot both write it. */
  public void requireWritable() throws DefinitionException {
    for (Column column : columns) {
      for (Column other : columns.subList(0, column.index())) {
        if (column.path().isPresent()
            && other.path().isPresent()
            && column.path().get().overlaps(other.path().get())) {
          throw DefinitionException.unwritable(
              tableName(),
              String.format(
                  "the columns %s (%s) and %s (%s) overlap. Write through a table that has only one"
                      + " of them.",
                  other.name(), other.path().get(), column.name(), column.path().get()));
        }
      }
    }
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
    List<String> comments =
        Arrays.asList(properties.asMap().getOrDefault(COMMENTS, "").split("\0", -1));
    return factory.create(names, types, comments.size() == names.size() ? comments : null);
  }

  /** Makes an inspector of rows. */
  public interface InspectorFactory {
    StructObjectInspector create(
        List<String> names, List<ObjectInspector> types, @Nullable List<String> comments);
  }

  private Column column(int index, String name, @Nullable FieldPath path, TypeInfo type)
      throws DefinitionException {
    if (path == null && !type.getTypeName().equals(serdeConstants.STRING_TYPE_NAME)) {
      throw properties.invalid(
          "the column " + name + " holds the rest as JSON text. Declare it as STRING.");
    }
    ObjectInspector inspector = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
    try {
      int levels = path == null ? 1 : path.steps().size();
      return new Column(
          index, name, path, inspector, OjaiTypes.shapeOf(inspector, levels, dialect));
    } catch (IllegalArgumentException e) {
      throw properties.invalid("the column " + name + " " + e.getMessage());
    }
  }
}
