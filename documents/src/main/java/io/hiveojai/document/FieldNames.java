package io.hiveojai.document;

import java.util.Locale;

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
}
