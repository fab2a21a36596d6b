package io.hiveojai.mapping.table;

import io.hiveojai.document.Excerpt;
import io.hiveojai.document.FieldNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;

/** What Hive tells a SerDe about a table: TBLPROPERTIES, SERDEPROPERTIES and the columns. */
public final class TableProperties {
  /** The key under which Hive gives the table's qualified name. */
  public static final String TABLE_NAME = "name";

  private final SortedMap<String, String> values;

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

  /** Refuses any {@code ojai.*} key that is not declared, which is most likely a slip. */
  public void refuseUnknown(List<Property<?>> declared) throws DefinitionException {
    List<String> known = new ArrayList<>();
    declared.forEach(property -> known.addAll(property.spellings()));
    for (String key : values.keySet()) {
      if (FieldNames.fold(key.trim()).startsWith("ojai.") && !known.contains(key)) {
        throw invalid(
            "the property '"
                + Excerpt.of(key)
                + "' is unknown for this kind of table. Did you mean '"
                + Spelling.nearest(key, known)
                + "'?");
      }
    }
  }

  public DefinitionException invalid(String reason) {
    return new DefinitionException(tableName(), reason);
  }

  private <T> T parse(Property<T> property, String spelling, String text)
      throws DefinitionException {
    try {
      return property.parse(text);
    } catch (IllegalArgumentException e) {
      // The value is left to the parser to show, as only it knows whether that is safe.
      throw invalid("the value of '" + spelling + "' is not valid: " + e.getMessage());
    }
  }
}
