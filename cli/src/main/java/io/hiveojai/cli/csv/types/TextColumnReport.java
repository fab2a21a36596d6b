package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.message.Phrases;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the user which CSV columns stayed text, and why where that may come as a surprise. */
public final class TextColumnReport {
  static final String DECLARE = ". Give its type with --columns to convert it";
  static final String AMBIGUOUS =
      "and the file does not settle whether that is a fraction or thousands. Give --decimal-mark"
          + " point or --decimal-mark comma";
  static final String MAY_BE_LIST =
      "which may be a list. If it is a number, give --decimal-mark comma, or its type with"
          + " --columns";
  static final String LOCAL_DATE =
      "a date that needs a pattern. Give its type with --columns and its pattern with"
          + " --timestamp-formats";

  private static final int MOST_REASONS = 10;

  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<String, String> reasons = new LinkedHashMap<>();
  private final Map<String, Long> cells = new LinkedHashMap<>();

  void addColumn(String field, String file, @Nullable String reason) {
    columns.add(field);
    if (reason != null) {
      reasons.putIfAbsent(field, "In " + file + ", " + reason);
    }
  }

  /** Records a cell that stayed text in a column of another type. */
  void addCell(String field, String file, Supplier<String> reason) {
    cells.merge(field, 1L, Long::sum);
    reasons.computeIfAbsent(field, key -> "In " + file + ", " + reason.get());
  }

  /** A line that names the columns, if there are any, and then the {@link #reasons}. */
  public List<String> report() {
    List<String> lines = new ArrayList<>();
    if (!columns.isEmpty()) {
      lines.add("Columns that stayed text: " + Phrases.list(columns) + ".");
    }
    lines.addAll(reasons());
    return lines;
  }

  /** A line for each column that looks like numbers or dates, but has text. */
  public List<String> reasons() {
    List<String> fields = List.copyOf(reasons.keySet());
    List<String> lines = new ArrayList<>();
    for (String field : fields.subList(0, Math.min(MOST_REASONS, fields.size()))) {
      long count = columns.contains(field) ? 0 : cells.getOrDefault(field, 0L);
      String where = count == 0 ? "" : " in " + Phrases.count(count, "row");
      lines.add(
          "The column %s stayed text%s. %s."
              .formatted(Excerpt.of(field), where, reasons.get(field)));
    }
    if (fields.size() > MOST_REASONS) {
      List<String> others = fields.subList(MOST_REASONS, fields.size());
      lines.add("Numbers or dates also stayed text in " + Phrases.list(others) + ".");
    }
    return lines;
  }
}
