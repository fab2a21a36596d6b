package io.hiveojai.cli.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.document.text.Excerpt;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is laid out, as its first rows show.
 *
 * @param padded whether a blank follows each delimiter
 * @param header null if the file has none
 * @param renamed whether the user's names replace those of the header
 */
public record CsvLayout(
    String delimiter, boolean padded, @Nullable CsvRow header, boolean renamed) {
  private static final List<String> DELIMITERS = List.of(",", ";", "\t");
  private static final int ROWS = 200;

  public static final String HEADER_REMEDY =
      "Give --header to replace its names with those of --columns, or --no-header if it is data";

  /** Detects the layout. With --columns, a row that has all of those names is the header. */
  public static CsvLayout of(String text, CsvOptions options) throws BadRecordException {
    FirstRows start = new FirstRows(text);
    String given = options.delimiter();
    List<String> names = options.columns().names();
    CsvLayout layout = of(start, given, names.size());
    if (names.isEmpty() || options.header() == CsvOptions.Header.ABSENT) {
      return layout;
    }
    for (String delimiter : given == null ? DELIMITERS : List.of(given)) {
      CsvLayout headed = of(start, delimiter, 0);
      if (headed.header != null && namesFoundIn(headed.header, names) == names.size()) {
        return headed;
      }
    }
    if (options.header() == CsvOptions.Header.PRESENT) {
      CsvLayout headed = of(start, layout.delimiter, 0);
      return new CsvLayout(headed.delimiter, headed.padded, headed.header, true);
    }
    List<CsvRow> rows = start.rows(layout.delimiter, false);
    if (!rows.isEmpty() && 2 * namesFoundIn(rows.get(0), names) >= Math.max(3, names.size())) {
      throw new BadRecordException(
          "it looks like a header, but lacks a name that --columns has. " + HEADER_REMEDY);
    }
    return layout;
  }

  private static long namesFoundIn(CsvRow row, List<String> names) {
    return names.stream()
        .filter(name -> row.cells().stream().map(String::strip).anyMatch(name::equalsIgnoreCase))
        .count();
  }

  private static CsvLayout of(FirstRows start, @Nullable String given, int columns)
      throws BadRecordException {
    String best = given == null ? "," : given;
    double bestFit = 0;
    for (String candidate : given == null ? DELIMITERS : List.<String>of()) {
      double fit = fitOf(start.rows(candidate, true), columns);
      if (fit > 0 && fit == bestFit) {
        throw new BadRecordException(
            String.format(
                "both %s and %s could separate its columns. Give --delimiter",
                Excerpt.quoted(best), Excerpt.quoted(candidate)));
      }
      best = fit > bestFit ? candidate : best;
      bestFit = Math.max(fit, bestFit);
    }
    CsvRow header = columns > 0 ? null : headerOf(start.rows(best, false));
    // A blank before a quoted cell is a syntax error unless blanks are trimmed, so try both ways.
    CsvRow trimmedHeader = columns > 0 ? null : headerOf(start.rows(best, true));
    boolean padded =
        header != null
            && header.size() > 1
            && header.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    return new CsvLayout(best, padded, padded || header == null ? trimmedHeader : header, false);
  }

  /** The fraction of rows that have the usual number of cells. More cells break a tie. */
  private static double fitOf(List<CsvRow> rows, int columns) {
    int width = columns > 0 ? columns : usualWidth(rows);
    long fitting = rows.stream().filter(row -> row.size() == width).count();
    return width < 2 || fitting == 0 ? 0 : (double) fitting / rows.size() + width / 1e6;
  }

  private static int usualWidth(List<CsvRow> rows) {
    Map<Integer, Long> counts =
        rows.stream().collect(Collectors.groupingBy(CsvRow::size, Collectors.counting()));
    // Lines of a title have one cell, and may outnumber the rows of a short file.
    return counts.entrySet().stream()
        .filter(
            width ->
                width.getKey() > 1
                    && (2 * width.getValue() >= rows.size()
                        || width.getKey() == rows.get(rows.size() - 1).size()))
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(rows.isEmpty() ? 0 : rows.get(0).size());
  }

  /**
   * Finds the header: the first row that has room for the most values that any usual row has, and
   * over half as many values itself. Rows above it are a title.
   */
  private static @Nullable CsvRow headerOf(List<CsvRow> rows) {
    int width = usualWidth(rows);
    long fullest =
        rows.stream()
            .filter(row -> row.size() == width)
            .mapToLong(CsvLayout::filled)
            .max()
            .orElse(0);
    return rows.stream()
        .filter(row -> row.size() >= fullest)
        // The column of row labels, as pandas and R write it, has no name.
        .filter(row -> 2 * filled(row) > fullest || (row.size() == 2 && row.length(0) == 0))
        .findFirst()
        .orElse(null);
  }

  private static long filled(CsvRow row) {
    return row.cells().stream().filter(cell -> !cell.isBlank()).count();
  }

  /** The start of a file, parsed at most once for each delimiter, with and without padding. */
  private static final class FirstRows {
    private final String text;
    private final Map<List<Object>, List<CsvRow>> parsed = new HashMap<>();

    FirstRows(String text) {
      this.text = text;
    }

    List<CsvRow> rows(String delimiter, boolean padded) {
      return parsed.computeIfAbsent(List.of(delimiter, padded), way -> parse(delimiter, padded));
    }

    private List<CsvRow> parse(String delimiter, boolean padded) {
      List<CsvRow> rows = new ArrayList<>();
      try {
        // Where a tab separates, it is no blank to trim.
        CsvRow.readerOf(new StringReader(text), delimiter, padded && !delimiter.isBlank()).stream()
            .filter(row -> !row.isBlank())
            .limit(ROWS)
            .forEach(row -> rows.add(row.copy()));
      } catch (CsvParseException e) {
        // The text is cut off, or has another delimiter. The rows so far are enough to judge by.
      }
      return rows;
    }
  }
}
