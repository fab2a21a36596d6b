package io.hiveojai.json.file;

import io.hiveojai.document.FieldNames;
import io.hiveojai.mapping.table.FieldPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Where the rows are inside each top-level value of a file, as {@code ojai.records} says. */
public final class RecordsPath {
  /** The field that shows the key under which an object holds a row. */
  public static final String KEY_FIELD = "_key";

  private static final String ROOT = "$";

  /** Each is a String key or an Integer index. There are none for the top-level value itself. */
  final List<Object> steps;

  public RecordsPath(List<Object> steps) {
    this.steps = Collections.unmodifiableList(new ArrayList<>(steps));
  }

  /**
   * Also takes the spellings of JSONPath and jq, such as {@code $.data[*]} and {@code .data[]}. An
   * empty text is no path. Throws {@link IllegalArgumentException} with the reason for a bad one.
   */
  public static Optional<RecordsPath> parse(String text) {
    if (text.trim().isEmpty()) {
      return Optional.empty();
    }
    String plain = text.trim().replaceAll("\\[\\*?](?=[^`\"]*$)", "");
    boolean hasRoot = plain.matches("(?s)\\$?([.\\[].*)?");
    List<Object> steps =
        FieldPath.parse(hasRoot ? plain.replaceFirst("^\\$?(\\.(?=$|\\[))?", "\\$") : plain)
            .steps();
    return Optional.of(new RecordsPath(steps.subList(hasRoot ? 1 : 0, steps.size())));
  }

  /** A spelling that {@link #parse} reads back. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(ROOT);
    for (Object step : steps) {
      text.append(FieldPath.spell(step instanceof String ? FieldNames.quote((String) step) : step));
    }
    return text.toString().replaceFirst("^\\$\\.", "");
  }
}
