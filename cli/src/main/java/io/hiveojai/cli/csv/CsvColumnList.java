package io.hiveojai.cli.csv;

import io.hiveojai.document.schema.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The value of --columns: names, and the types that were given. */
public record CsvColumnList(List<String> names, Map<String, Shape> types) {
  public static final CsvColumnList NONE = new CsvColumnList(List.of(), Map.of());

  /** Throws {@link IllegalArgumentException} with the reason. */
  public static CsvColumnList parse(String text) {
    List<String> names = new ArrayList<>();
    Map<String, Shape> types = new HashMap<>();
    // The comma in decimal(9,2) separates nothing.
    for (String item : text.split(",(?!\\s*\\d+\\s*\\))", -1)) {
      int colon = item.lastIndexOf(':');
      String name = (colon < 0 ? item : item.substring(0, colon)).strip();
      if (name.isEmpty() || names.contains(name)) {
        throw new IllegalArgumentException("each column needs a name of its own");
      }
      names.add(name);
      if (colon >= 0) {
        types.put(name, ScalarTypeNames.parse(item.substring(colon + 1)));
      }
    }
    return new CsvColumnList(names, types);
  }
}
