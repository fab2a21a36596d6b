package io.hiveojai.mapping.table;

import io.hiveojai.document.Limits;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The way from a document to one of its values, such as {@code ship.zone} or {@code tags[0]}. */
public final class FieldPath {
  /** An array is padded up to an index that is written, so the index is kept within reason. */
  private static final Pattern INDEX = Pattern.compile("\\[(\\d{1,6})]");

  /** As in OJAI, a key may be in backticks or double quotes, and a backslash escapes. */
  private static final Pattern KEY =
      Pattern.compile(
          "`((?:[^`\\\\]|\\\\.)*+)`|\"((?:[^\"\\\\]|\\\\.)*+)\"|((?:[^.\\[\\]`\"\\\\]|\\\\.)++)");

  /** Each is a String key or an Integer index. The first is a key. */
  private final List<Object> steps;

  private FieldPath(List<Object> steps) {
    this.steps = Collections.unmodifiableList(steps);
  }

  /** The path of a top-level field, whatever characters its key has. */
  public static FieldPath of(String key) {
    return new FieldPath(Collections.singletonList(key));
  }

  /** Throws {@link IllegalArgumentException} with the reason if the text is not a path. */
  public static FieldPath parse(String text) {
    List<Object> steps = new ArrayList<>();
    Matcher key = KEY.matcher(text);
    Matcher index = INDEX.matcher(text);
    for (int at = 0; at < text.length() || steps.isEmpty(); ) {
      boolean first = steps.isEmpty();
      if (!first && index.region(at, text.length()).lookingAt()) {
        steps.add(Integer.valueOf(index.group(1)));
        at = index.end();
      } else if ((first || text.charAt(at) == '.')
          && key.region(first ? 0 : at + 1, text.length()).lookingAt()) {
        int group = key.group(1) != null ? 1 : key.group(2) != null ? 2 : 3;
        steps.add(key.group(group).replaceAll("\\\\(.)", "$1"));
        at = key.end();
      } else {
        throw new IllegalArgumentException(
            Excerpt.quoted(text) + " is not a path such as ship.zone, tags[0] or `unit.price`.");
      }
    }
    if (steps.size() > Limits.NESTING) {
      throw new IllegalArgumentException("it has more than " + Limits.NESTING + " steps.");
    }
    return new FieldPath(steps);
  }

  public List<Object> steps() {
    return steps;
  }

  /** The key of the top-level field that the path starts in. */
  public String field() {
    return (String) steps.get(0);
  }

  /**
   * Whether the two paths cannot be written independently: one is a prefix of the other, or one
   * needs a map where the other needs an array.
   */
  public boolean overlaps(FieldPath other) {
    for (int i = 0; i < Math.min(steps.size(), other.steps.size()); i++) {
      if (!steps.get(i).equals(other.steps.get(i))) {
        // Nothing is both a map and an array.
        return steps.get(i).getClass() != other.steps.get(i).getClass();
      }
    }
    return true;
  }

  /** Spells a step as {@code .key} or {@code [index]}. */
  public static String spell(Object step) {
    return step instanceof String ? "." + step : "[" + step + "]";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldPath && steps.equals(((FieldPath) other).steps);
  }

  @Override
  public int hashCode() {
    return steps.hashCode();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    steps.forEach(step -> text.append(spell(step)));
    return text.substring(1);
  }
}
