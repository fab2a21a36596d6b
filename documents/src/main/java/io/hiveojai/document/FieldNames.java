package io.hiveojai.document;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What every module must agree on about the names of fields. */
public final class FieldNames {
  /** The field that holds a document's id. */
  public static final String ID = "_id";

  /**
   * How many names a cache of them may hold. It is enough for a very wide document, and bounds
   * memory where names are data and never repeat.
   */
  public static final int MOST_CACHED = 1 << 15;

  private FieldNames() {}

  /** Two names differ only in letter case if they fold to the same text. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Spells a path, with the keys in backticks that would not parse back as they are. */
  public static String spell(List<String> keys) {
    return keys.stream().map(FieldNames::quote).collect(Collectors.joining("."));
  }

  /** Spells one key of a path. */
  public static String quote(String key) {
    return key.matches("\\w+") ? key : "`" + key.replaceAll("[`\\\\]", "\\\\$0") + "`";
  }
}
