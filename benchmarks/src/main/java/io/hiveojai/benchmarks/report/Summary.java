package io.hiveojai.benchmarks.report;

import io.hiveojai.benchmarks.tables.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Prints the results of one run as one Markdown table. */
public final class Summary {
  private Summary() {}

  /** Takes the results file, and the number of lines that it had before the run. */
  public static void main(String[] args) throws IOException {
    int earlierResults = Math.max(Integer.parseInt(args[1].trim()) - 1, 0);
    List<Result> results =
        Result.readAll(Path.of(args[0])).stream()
            .skip(earlierResults)
            .filter(result -> !result.format().isBaseline())
            .toList();
    if (results.isEmpty()) {
      return;
    }
    System.out.println(
        "\n| Hive, engine, data, rows | JAR | work | table | amount | baseline | ratio |");
    System.out.println("| --- ".repeat(7) + "|");
    for (Result result : results) {
      System.out.printf(
          "| %-32s | %-7s %s%n",
          result.setUp().replace("\t", ", "), result.jar(), result.tableRow());
    }
  }
}
