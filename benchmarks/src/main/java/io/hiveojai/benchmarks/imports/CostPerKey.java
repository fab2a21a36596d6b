package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.benchmarks.data.KeyNames;
import io.hiveojai.benchmarks.tables.Columns;
import io.hiveojai.benchmarks.tables.Options;
import io.hiveojai.benchmarks.tables.Scoreboard;
import io.hiveojai.benchmarks.tables.TableQueries;
import io.hiveojai.benchmarks.tables.Work;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Compares what a key costs in documents of two widths. Both files have the same number of keys, so
 * the start of the command weighs the same on both.
 */
public final class CostPerKey {
  static final int FEW_KEYS = 2_000;
  static final int MANY_KEYS = 20_000;

  /** What a line of the input has and the rest column lacks: the id and the line's end. */
  private static final int ID_BYTES = "\"_id\":\"0123456789abcdef\",\n".length();

  /** Microseconds for each key. */
  private record Costs(double importing, double exporting, double selecting) {}

  private CostPerKey() {}

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> run(hive, Options.ofThisJvm()));
  }

  private static void run(Hive hive, Options options) throws IOException {
    TableQueries.configure(hive);
    for (KeyNames names : KeyNames.values()) {
      Scoreboard board = new Scoreboard(hive, options.results(), names.label(), options.rows());
      Costs few = measure(hive, new WideFile(options, names, FEW_KEYS));
      Costs many = measure(hive, new WideFile(options, names, MANY_KEYS));
      board.add(Work.IMPORT_PER_KEY, many.importing, few.importing);
      board.add(Work.EXPORT_PER_KEY, many.exporting, few.exporting);
      board.add(Work.SELECT_PER_KEY, many.selecting, few.selecting);
    }
  }

  private static Costs measure(Hive hive, WideFile file) throws IOException {
    ImportedTable table = new ImportedTable(hive.scratch().resolve(file.name()));
    Timing importing = table.importFrom(file.path(), "_id");

    Path exported = hive.scratch().resolve("exported.jsonl");
    Timing exporting = table.exportTo(exported);
    long bytes = Files.size(file.path());
    requireLength(file, bytes, Files.size(exported));

    String name = table.declare(hive, Columns.of("id string", "doc string"));
    hive.run("ALTER TABLE " + name + " SET TBLPROPERTIES ('ojai.column.rest'='doc')");
    Timing selecting = Timing.ofQuery(hive, "SELECT SUM(length(doc)) FROM " + name);
    requireLength(
        file,
        bytes - (long) ID_BYTES * file.documents(),
        Long.parseLong(selecting.answer().get(0)));

    return new Costs(
        file.microsecondsPerKey(importing.seconds()),
        file.microsecondsPerKey(exporting.seconds()),
        file.microsecondsPerKey(selecting.seconds()));
  }

  private static void requireLength(WideFile file, long expected, long actual) {
    if (actual != expected) {
      throw new IllegalStateException(
          "Cannot read %s back: it gave %d bytes, not %d."
              .formatted(file.path(), actual, expected));
    }
  }
}
