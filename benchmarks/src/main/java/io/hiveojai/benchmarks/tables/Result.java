package io.hiveojai.benchmarks.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One line of the results file.
 *
 * @param setUp Hive's version, the engine, the data set and its size, with tabs between them
 * @param amount a time or a size, in the unit of the work
 * @param baseline the amount in the same run that this one is compared with, or NaN if none is
 */
public record Result(
    String setUp, String jar, Work work, Format format, double amount, double baseline) {
  public static final String ADD_JAR = "ADD JAR";
  static final String AUXLIB = "auxlib";
  static final String HEADER =
      "hive\tengine\tdata\trows\tjar\twork\ttable\tamount\tbaseline\tratio";

  public static List<Result> readAll(Path file) throws IOException {
    return Files.readAllLines(file).stream().skip(1).map(Result::parse).toList();
  }

  private static Result parse(String line) {
    String[] cells = line.split("\t", -1);
    return new Result(
        String.join("\t", cells[0], cells[1], cells[2], cells[3]),
        cells[4],
        Work.valueOf(cells[5]),
        Format.valueOf(cells[6]),
        Double.parseDouble(cells[7]),
        Double.parseDouble(cells[8]));
  }

  public double ratio() {
    return amount / baseline;
  }

  /** A row of a Markdown table: the work, the table, the amount, the baseline and the ratio. */
  public String tableRow() {
    return String.format(
        "| %-35s | %-16s | %8s %-6s | %8s | %6s |",
        work.label, format.label, cell(amount), work.unit, cell(baseline), cell(ratio()));
  }

  private static String cell(double number) {
    return Double.isNaN(number) ? "" : String.format(Locale.ROOT, "%.2f", number);
  }

  String line() {
    return String.format(
        Locale.ROOT,
        "%s\t%s\t%s\t%s\t%.4f\t%.4f\t%.3f",
        setUp,
        jar,
        work,
        format,
        amount,
        baseline,
        ratio());
  }
}
