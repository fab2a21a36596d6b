package io.hiveojai.mapping.table;

import io.hiveojai.document.Excerpt;
import io.hiveojai.document.FieldNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Settles, from a table's properties, which part of a document each column stands for. */
final class ColumnPaths {
  static final Property<String> KEY = Property.family("mapping.", key -> key);
  static final Property<FieldPath> PATH = Property.family("ojai.path.", FieldPath::parse);
  static final Property<String> REST =
      Property.of(name -> FieldNames.fold(name.trim()), "ojai.column.rest");

  private final TableProperties properties;
  private final List<String> columns;
  private final Map<String, FieldPath> paths = new HashMap<>();
  private final Optional<String> rest;

  /** {@code fixedFields} gives the field of any column that the user does not get to map. */
  ColumnPaths(TableProperties properties, List<String> columns, Map<String, String> fixedFields)
      throws DefinitionException {
    this.properties = properties;
    this.columns = columns;
    fixedFields.forEach((column, field) -> paths.put(column, FieldPath.of(field)));
    Map<String, String> keys = properties.family(KEY);
    for (Map.Entry<String, String> key : keys.entrySet()) {
      assign(KEY, key.getKey(), FieldPath.of(key.getValue()));
    }
    for (Map.Entry<String, FieldPath> path : properties.family(PATH).entrySet()) {
      requireColumn(PATH.name() + path.getKey(), path.getKey());
      assign(PATH, path.getKey(), path.getValue());
    }
    rest = properties.find(REST);
    if (rest.isPresent()) {
      requireColumn(REST.name(), rest.get());
      if (paths.containsKey(rest.get())) {
        throw taken(rest.get(), REST.name());
      }
    }
    for (String column : keys.keySet()) {
      refuseSlip(column);
    }
  }

  /** Null for the column that holds the rest. */
  @Nullable FieldPath of(String column) {
    return rest.equals(Optional.of(column))
        ? null
        : paths.getOrDefault(column, FieldPath.of(column));
  }

  private void assign(Property<?> family, String column, FieldPath path)
      throws DefinitionException {
    FieldPath earlier = paths.putIfAbsent(column, path);
    if (earlier != null && !earlier.equals(path)) {
      throw taken(column, family.name() + column);
    }
  }

  private DefinitionException taken(String column, String property) {
    return properties.invalid(
        String.format(
            "the column %s already stands for the field %s. Remove the property '%s'.",
            column, paths.get(column), property));
  }

  private void requireColumn(String property, String column) throws DefinitionException {
    if (!columns.isEmpty() && !columns.contains(column)) {
      throw namesNoColumn(property, column);
    }
  }

  /**
   * A mapping may name a struct member or outlive its column, as Hive 3 cannot unset one. But if it
   * all but names a column that has none, that column would silently read as NULL.
   */
  private void refuseSlip(String name) throws DefinitionException {
    if (columns.isEmpty() || isMember(name)) {
      return;
    }
    String nearest = Spelling.nearest(name, columns);
    if (!paths.containsKey(nearest) && Spelling.isSlip(name, nearest)) {
      throw namesNoColumn(KEY.name() + name, name);
    }
  }

  private boolean isMember(String name) {
    String types = FieldNames.fold(TableMapping.columnTypes(properties));
    return types.contains("<" + name + ":") || types.contains("," + name + ":");
  }

  private DefinitionException namesNoColumn(String property, String column) {
    return properties.invalid(
        String.format(
            "the property '%s' names no column. Did you mean the column %s?",
            Excerpt.of(property), Spelling.nearest(column, columns)));
  }
}
