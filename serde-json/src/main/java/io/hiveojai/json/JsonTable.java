package io.hiveojai.json;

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

/** The checked definition of a JSON table, or of one of its partitions. Immutable. */
final class JsonTable {
  static final String INPUT_FORMAT = "io.hiveojai.json.JsonInputFormat";

  private static final Property<Boolean> IGNORE_MALFORMED =
      Property.flag("ignore.malformed.json", false);
  private static final List<Property<String>> LINE_COUNTS =
      Arrays.asList(
          Property.of(String::trim, "skip.header.line.count"),
          Property.of(String::trim, "skip.footer.line.count"));
  private static final List<Property<?>> PROPERTIES = new ArrayList<>(TableMapping.PROPERTIES);

  static {
    PROPERTIES.addAll(Dialect.JSON_PROPERTIES);
    PROPERTIES.add(IGNORE_MALFORMED);
    PROPERTIES.addAll(LINE_COUNTS);
  }

  private final TableProperties properties;
  private final TableMapping mapping;
  private final OnError onMalformed;

  JsonTable(TableProperties properties) throws DefinitionException {
    this.properties = properties;
    properties.refuseUnknown(PROPERTIES);
    mapping = new TableMapping(properties, Dialect.ofJson(properties), Collections.emptyMap());
    boolean ignore = properties.get(IGNORE_MALFORMED) && mapping.onError() == OnError.FAIL;
    onMalformed = ignore ? OnError.NULL : mapping.onError();
    String format = properties.asMap().getOrDefault("file.inputformat", INPUT_FORMAT);
    if (skips() && !format.equals(INPUT_FORMAT)) {
      throw properties.invalid(
          "a SerDe alone cannot skip a record. Store the table as INPUTFORMAT '"
              + INPUT_FORMAT
              + "', or set '"
              + OnError.PROPERTY.name()
              + "' to 'null'.");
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
