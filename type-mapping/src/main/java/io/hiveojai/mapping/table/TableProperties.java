package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.jspecify.annotations.Nullable;

/** What Hive tells a SerDe about a table: TBLPROPERTIES, SERDEPROPERTIES and the columns. */
public final class TableProperties {
  /** The key under which Hive gives the table's qualified name. */
  public static final String TABLE_NAME = "name";

  private final Map<String, String> values;

  public TableProperties(Map<String, String> values) {
    this.values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
  }

  public static TableProperties of(Properties properties) {
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      values.put(key, properties.getProperty(key));
    }
    return new TableProperties(values);
  }

  /**
   * A partition's properties over its table's, with {@link PartitionColumns the table's columns}.
   */
  public static TableProperties of(Properties table, @Nullable Properties partition) {
    return partition == null
        ? of(table)
        : PartitionColumns.align(
            of(table), of(SerDeUtils.createOverlayedProperties(table, partition)));
  }

  public Map<String, String> asMap() {
    return values;
  }

  public String tableName() {
    return values.getOrDefault(TABLE_NAME, "(unnamed)");
  }

  /** The property's value or default; fails if it has neither. */
  public <T> T get(Property<T> property) throws DefinitionException {
    return find(property)
        .orElseThrow(
            () ->
                invalid(
                    "the property '"
                        + String.join("' or '", property.spellings())
                        + "' is missing. Add it to TBLPROPERTIES."));
  }

  public <T> Optional<T> find(Property<T> property) throws DefinitionException {
    Optional<T> found = Optional.empty();
    for (String spelling : property.spellings()) {
      String text = values.get(spelling);
      if (text != null) {
        T value = parse(property, spelling, text);
        if (found.isPresent() && !found.get().equals(value)) {
          throw invalid(
              "'" + String.join("' and '", property.spellings()) + "' disagree. Keep one of them.");
        }
        found = Optional.of(value);
      }
    }
    return found.isPresent() ? found : Optional.ofNullable(property.fallback());
  }

  /** The name under which this table sets the property, for messages. */
  public String spellingOf(Property<?> property) {
    return property.spellings().stream()
        .filter(values::containsKey)
        .findFirst()
        .orElse(property.name());
  }

  /** The values of a family of properties, by the lower-case name that follows the prefix. */
  <T> Map<String, T> family(Property<T> family) throws DefinitionException {
    Map<String, T> found = new TreeMap<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      if (family.owns(entry.getKey())) {
        String name = FieldNames.fold(entry.getKey()).substring(family.name().length());
        T value = parse(family, entry.getKey(), entry.getValue());
        T earlier = found.put(name, value);
        if (earlier != null && !earlier.equals(value)) {
          throw invalid("'" + family.name() + name + "' is given twice. Keep one of them.");
        }
      }
    }
    return found;
  }

  /** The declared properties, the columns and the other named keys: all that a task needs. */
  public Map<String, String> essentials(List<Property<?>> declared, String... others) {
    List<String> keys = new ArrayList<>(Arrays.asList(others));
    Collections.addAll(
        keys,
        TABLE_NAME,
        serdeConstants.LIST_COLUMNS,
        serdeConstants.LIST_COLUMN_TYPES,
        serdeConstants.COLUMN_NAME_DELIMITER);
    Map<String, String> kept = new TreeMap<>(values);
    kept.keySet()
        .removeIf(key -> !keys.contains(key) && declared.stream().noneMatch(p -> p.owns(key)));
    return kept;
  }

  /** Refuses any {@code ojai.*} key that is not declared, as it is most likely misspelt. */
  public void refuseUnknown(List<Property<?>> declared) throws DefinitionException {
    for (String key : values.keySet()) {
      if (FieldNames.fold(key.trim()).startsWith("ojai.")
          && declared.stream().noneMatch(property -> property.owns(key))) {
        throw invalid(
            "the property '"
                + Excerpt.of(key)
                + "' is unknown for this kind of table. Did you mean '"
                + Suggestions.nearest(key, spellingsLike(key, declared))
                + "'?");
      }
    }
  }

  private static List<String> spellingsLike(String key, List<Property<?>> declared) {
    List<String> spellings = new ArrayList<>();
    declared.forEach(property -> spellings.addAll(property.spellings()));
    String column = key.substring(key.lastIndexOf('.') + 1);
    spellings.replaceAll(name -> name.endsWith(".") ? name + column : name);
    return spellings;
  }

  public DefinitionException invalid(String reason) {
    return DefinitionException.invalid(tableName(), reason);
  }

  /** The error for a property whose value was refused. */
  public DefinitionException invalid(String property, IllegalArgumentException refusal) {
    return invalid("the value of '" + property + "' is not valid: " + refusal.getMessage());
  }

  private <T> T parse(Property<T> property, String spelling, String text)
      throws DefinitionException {
    try {
      return property.parse(text);
    } catch (IllegalArgumentException e) {
      // Only the parser quotes the value, as only it knows whether that may hold a password.
      throw invalid(spelling, e);
    }
  }
}
