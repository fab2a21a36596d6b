package io.hiveojai.cli.message;

import io.hiveojai.document.text.Excerpt;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Counts and lists, as messages show them. */
public final class Phrases {
  private static final int MOST_NAMES = 50;

  private Phrases() {}

  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  public static String list(Collection<String> names) {
    return names.stream().limit(MOST_NAMES).map(Excerpt::of).collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
  }
}
