package io.hiveojai.json;

import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.OnError;
import io.hiveojai.mapping.table.Property;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checked definition of a JSON table, or of one of its partitions. Immutable. */
final class JsonTable {
  static final String INPUT_FORMAT = "io.hiveojai.json.JsonInputFormat";

  private static final Property<Boolean> IGNORE_MALFORMED =
      Property.flag("ignore.malformed.json", false);
  private static final Property<Optional<RecordsPath>> RECORDS =
      Property.of(RecordsPath::parse, "ojai.records");
  private static final List<Property<String>> LINE_COUNTS =
      Arrays.asList(
          Property.of(String::trim, "skip.header.line.count"),
          Property.of(String::trim, "skip.footer.line.count"));
  private static final List<Property<?>> PROPERTIES = new ArrayList<>(TableMapping.PROPERTIES);

  static {
    PROPERTIES.addAll(Dialect.JSON_PROPERTIES);
    PROPERTIES.add(IGNORE_MALFORMED);
    PROPERTIES.add(RECORDS);
    PROPERTIES.add(TableMapping.ERROR_COLUMN);
    PROPERTIES.addAll(LINE_COUNTS);
  }

  private final TableProperties properties;
  private final TableMapping mapping;
  private final OnError onMalformed;
  private final @Nullable RecordsPath records;
  private final @Nullable Column errorColumn;

  JsonTable(TableProperties properties) throws DefinitionException {
    this.properties = properties;
    properties.refuseUnknown(PROPERTIES);
    mapping = new TableMapping(properties, Dialect.ofJson(properties), Collections.emptyMap());
    boolean ignore = properties.get(IGNORE_MALFORMED) && mapping.onError() == OnError.FAIL;
    onMalformed = ignore ? OnError.NULL : mapping.onError();
    records = properties.find(RECORDS).flatMap(path -> path).orElse(null);
    errorColumn = findErrorColumn();
    if (skips()) {
      requireInputFormat("skip a record", ", or set '" + OnError.PROPERTY.name() + "' to 'null'");
    }
    if (records != null) {
      requireInputFormat("make several rows of a line, as '" + RECORDS.name() + "' asks", "");
    }
    if (errorColumn != null) {
      requireInputFormat(
          "tell where a record is, as '" + TableMapping.ERROR_COLUMN.name() + "' asks", "");
    }
  }

  private void requireInputFormat(String task, String alternative) throws DefinitionException {
    if (!properties.asMap().getOrDefault("file.inputformat", INPUT_FORMAT).equals(INPUT_FORMAT)) {
      throw properties.invalid(
          String.format(
              "a SerDe alone cannot %s. Store the table as INPUTFORMAT '%s'%s.",
              task, INPUT_FORMAT, alternative));
    }
  }

  private @Nullable Column findErrorColumn() throws DefinitionException {
    String name = properties.find(TableMapping.ERROR_COLUMN).orElse("");
    if (name.isEmpty()) {
      return null;
    }
    String named = "'" + TableMapping.ERROR_COLUMN.name() + "' names " + name;
    Column column =
        mapping.columns().stream()
            .filter(candidate -> candidate.name().equals(name))
            .findAny()
            .orElseThrow(() -> properties.invalid(named + ", which is not a column."));
    Optional<String> problem = BadRecordColumn.problemWith(column);
    if (problem.isPresent()) {
      throw properties.invalid(named + ", whose type cannot describe a record. " + problem.get());
    }
    if (mapping.onError() != OnError.NULL) {
      throw properties.invalid(
          named
              + ", but a bad record gives no row. Set '"
              + OnError.PROPERTY.name()
              + "' to 'null'.");
    }
    return column;
  }

  /** Null if the top-level values are the records. */
  @Nullable RecordsPath records() {
    return records;
  }

  /** The column that describes a bad record, and that no field fills. */
  @Nullable Column errorColumn() {
    return errorColumn;
  }

  boolean isErrorColumn(int column) {
    return errorColumn != null && errorColumn.index() == column;
  }

  void requireWritable() throws DefinitionException {
    if (records != null) {
      throw DefinitionException.unwritable(
          mapping.tableName(),
          "it reads its rows from inside "
              + records
              + ", and would write them as plain lines. Write to a table without '"
              + RECORDS.name()
              + "'.");
    }
  }

  /** Hive skips header and footer lines only for its own text format. */
  void refuseLineCounts() throws DefinitionException {
    for (Property<String> count : LINE_COUNTS) {
      if (!properties.find(count).orElse("0").equals("0")) {
        throw properties.invalid(
            "JsonInputFormat reads records, not lines. Set '"
                + count.name()
                + "' to '0', or store the table as TEXTFILE.");
      }
    }
  }

  TableMapping mapping() {
    return mapping;
  }

  /** What to do with a record that is not one JSON object. */
  OnError onMalformed() {
    return onMalformed;
  }

  boolean skips() {
    return mapping.onError() == OnError.SKIP;
  }

  BitSet allColumns() {
    BitSet all = new BitSet();
    all.set(0, mapping.columns().size());
    return all;
  }

  Map<String, String> essentials() {
    return properties.essentials(PROPERTIES);
  }
}
