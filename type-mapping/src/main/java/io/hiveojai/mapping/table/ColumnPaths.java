package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    Map<String, FieldPath> declared = properties.family(PATH);
    for (Map.Entry<String, FieldPath> path : declared.entrySet()) {
      requireReader(path.getKey(), declared);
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

  /**
   * Hive renames a JSON table's column without telling the SerDe, and cannot always unset the old
   * property. So a path may name no column, provided that a column has the same path. Without one,
   * the renamed column would silently read as NULL.
   */
  private void requireReader(String name, Map<String, FieldPath> declared)
      throws DefinitionException {
    FieldPath path = Objects.requireNonNull(declared.get(name));
    if (!columns.isEmpty()
        && columns.stream()
            .map(column -> declared.getOrDefault(column, FieldPath.of(column)))
            .noneMatch(path::equals)) {
      String spelled = properties.family(Property.family(PATH.name(), String::trim)).get(name);
      throw properties.invalid(
          String.format(
              "%s For a renamed column, give the new name the same path with ALTER TABLE %s"
                  + " SET SERDEPROPERTIES ('%s<new name>'='%s').",
              namesNoColumn(PATH.name() + name, name),
              properties.tableName(),
              PATH.name(),
              spelled));
    }
  }

  private void requireColumn(String property, String column) throws DefinitionException {
    if (!columns.isEmpty() && !columns.contains(column)) {
      throw properties.invalid(namesNoColumn(property, column));
    }
  }

  /**
   * Refuses a {@code mapping.NAME} that looks like a misspelling of an unmapped column, which would
   * silently read as NULL. Other unknown names are allowed: a mapping may be for a struct member,
   * or for a dropped column, as Hive 3 cannot unset a SerDe property.
   */
  private void refuseSlip(String name) throws DefinitionException {
    if (columns.isEmpty() || isMember(name)) {
      return;
    }
    String nearest = Suggestions.nearest(name, columns);
    if (!paths.containsKey(nearest) && Suggestions.isSlip(name, nearest)) {
      throw properties.invalid(namesNoColumn(KEY.name() + name, name));
    }
  }

  private boolean isMember(String name) {
    String types = FieldNames.fold(TableMapping.columnTypes(properties));
    return types.contains("<" + name + ":") || types.contains("," + name + ":");
  }

  private String namesNoColumn(String property, String column) {
    return String.format(
        "the property '%s' names no column. Did you mean the column %s?",
        Excerpt.of(property), Suggestions.nearest(column, columns));
  }
}
