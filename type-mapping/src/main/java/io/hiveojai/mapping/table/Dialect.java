package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/**
 * The options for how a table's documents spell names and values. Most have the names that Hive's
 * and OpenX's JSON SerDes use.
 */
public final class Dialect {
  private static final Property<Boolean> CASE_INSENSITIVE = Property.flag("case.insensitive", true);
  private static final Property<Boolean> DOTS_IN_KEYS = Property.flag("dots.in.keys", false);
  private static final Property<Boolean> EXPLICIT_NULL = Property.flag("explicit.null", false);
  private static final Property<BinaryFormat> BINARY_FORMAT =
      Property.choice("json.binary.format", BinaryFormat.BASE64);

  /** The properties of JSON tables. */
  public static final List<Property<?>> JSON_PROPERTIES =
      Collections.unmodifiableList(
          Arrays.asList(CASE_INSENSITIVE, DOTS_IN_KEYS, EXPLICIT_NULL, BINARY_FORMAT));

  /** How text stands for a BINARY value. */
  public enum BinaryFormat {
    BASE64,
    RAWSTRING
  }

  private final TimeFormats timeFormats;
  private final boolean caseInsensitive;
  private final boolean dotsInKeys;
  private final boolean explicitNull;
  private final BinaryFormat binaryFormat;
  private final Map<String, String> memberKeys;
  private final List<String> columns;
  private final boolean typed;

  private Dialect(TableProperties table) throws DefinitionException {
    typed = false;
    timeFormats = table.get(TimeFormats.PROPERTY);
    caseInsensitive = table.get(CASE_INSENSITIVE);
    dotsInKeys = table.get(DOTS_IN_KEYS);
    explicitNull = table.get(EXPLICIT_NULL);
    binaryFormat = table.get(BINARY_FORMAT);
    columns = TableMapping.columnNames(table);
    memberKeys = new HashMap<>(table.family(ColumnPaths.KEY));
  }

  /** The dialect of documents, in which the properties of JSON tables have their defaults. */
  private Dialect(TimeFormats timeFormats, List<String> columns, Map<String, String> keys) {
    typed = true;
    this.timeFormats = timeFormats;
    caseInsensitive = defaultOf(CASE_INSENSITIVE);
    dotsInKeys = defaultOf(DOTS_IN_KEYS);
    explicitNull = defaultOf(EXPLICIT_NULL);
    binaryFormat = defaultOf(BINARY_FORMAT);
    this.columns = columns;
    memberKeys = new HashMap<>(keys);
    // Stores find a struct member by its name in any letter case, so only the case can be mapped.
    memberKeys.entrySet().removeIf(key -> !FieldNames.fold(key.getValue()).equals(key.getKey()));
    memberKeys.keySet().removeAll(columns);
  }

  public static Dialect ofJson(TableProperties table) throws DefinitionException {
    return new Dialect(table);
  }

  public static Dialect ofDocuments(TableProperties table) throws DefinitionException {
    return new Dialect(
        table.get(TimeFormats.PROPERTY),
        TableMapping.columnNames(table),
        table.family(ColumnPaths.KEY));
  }

  /** For documents that no Hive table describes. */
  public static Dialect ofDocuments(TimeFormats timeFormats) {
    return new Dialect(timeFormats, Collections.emptyList(), Collections.emptyMap());
  }

  private static <T> T defaultOf(Property<T> property) {
    return Objects.requireNonNull(property.fallback());
  }

  /** Whether stored values have OJAI's types, and are not JSON text. */
  public boolean hasTypedValues() {
    return typed;
  }

  public TimeFormats timeFormats() {
    return timeFormats;
  }

  public BinaryFormat binaryFormat() {
    return binaryFormat;
  }

  public boolean writesNulls() {
    return explicitNull;
  }

  /** The form in which keys are compared if none matches exactly, for example in lower case. */
  public String loosen(String key) {
    String cased = caseInsensitive ? FieldNames.fold(key) : key;
    return dotsInKeys ? cased.replace('.', '_') : cased;
  }

  /**
   * The key that a struct member looks for first. As in the OpenX SerDe, a {@code mapping.NAME}
   * applies to members at every depth, but it never takes a key away from another member.
   */
  public String keyToRead(String member, StructObjectInspector struct) {
    String key = memberKeys.getOrDefault(member, member);
    boolean taken =
        (columns.contains(key) || !memberKeys.containsKey(key))
            && struct.getAllStructFieldRefs().stream().anyMatch(m -> m.getFieldName().equals(key));
    return taken ? member : key;
  }

  /**
   * The key that a struct member is written under. A mapping that names a column is not applied to
   * a member of the same name, as it was most likely not meant for it.
   */
  public String keyToWrite(String member, StructObjectInspector struct) {
    return columns.contains(member) ? member : keyToRead(member, struct);
  }
}
