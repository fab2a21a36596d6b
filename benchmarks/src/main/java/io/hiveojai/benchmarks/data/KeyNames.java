package io.hiveojai.benchmarks.data;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** How the many top-level keys of a wide document are named. Each key holds a number. */
public enum KeyNames {
  /** Every document has the same keys, in the same order. */
  SAME,

  /** The keys are random ids, so hardly any key occurs in two documents. */
  DATA;

  /** Has the key {@code _id} and so many others. */
  public Map<String, Object> document(int number, int keys) {
    Dice values = new Dice("values", number);
    Dice names = new Dice("names", this == SAME ? 0 : number);
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("_id", values.hex(16));
    while (document.size() <= keys) {
      document.put("k" + names.hex(9), values.skewed(100_000));
    }
    return document;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT) + "-keys";
  }
}
