package io.hiveojai.driver;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.ValueTrees;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;

/**
 * Reads the driver's options. OJAI's {@code set} nests a dotted name as maps, so this flattens
 * them.
 */
public final class DriverOptions {
  public static final String ID_TYPE = "ojai.id.type";

  static final String BUFFER_WRITES = "ojai.buffer-writes";

  /** HPE's name for the same. */
  private static final String MAPR_BUFFER_WRITES = "ojai.mapr.documentstore.buffer-writes";

  private DriverOptions() {}

  static Map<String, String> of(@Nullable Document options) {
    Map<String, String> settings = new HashMap<>();
    if (options != null) {
      add("", OjaiValues.toTree(options), settings);
    }
    return settings;
  }

  /** Returns the option's value, which must be one of the words. The first is the default. */
  static String choice(Map<String, String> settings, String name, String... words) {
    String value = FieldNames.fold(settings.getOrDefault(name, words[0]));
    if (!Arrays.asList(words).contains(value)) {
      throw new IllegalArgumentException(
          String.format(
              "Cannot use %s for the option %s: give %s.",
              Excerpt.quoted(value), name, String.join(" or ", words)));
    }
    return value;
  }

  private static void add(String name, Object value, Map<String, String> settings) {
    if (value instanceof Map) {
      ValueTrees.map(value)
          .forEach((key, below) -> add(name.isEmpty() ? key : name + "." + key, below, settings));
    } else {
      settings.put(name.equals(MAPR_BUFFER_WRITES) ? BUFFER_WRITES : name, value.toString());
    }
  }
}
