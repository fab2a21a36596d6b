package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.benchmarks.Program;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.benchmarks.tables.Columns;
import io.hiveojai.benchmarks.tables.Options;
import io.hiveojai.benchmarks.tables.Scoreboard;
import io.hiveojai.benchmarks.tables.Work;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Imports large nested records in turns with DuckDB. Each is a whole process with its default
 * settings, and may use every core.
 */
public final class LargeImport {
  private static final int ROUNDS = 3;

  private LargeImport() {}

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> run(hive, Options.ofThisJvm()));
  }

  static Path input(Options options) {
    return options.sourceFolder().resolve("posts.jsonl");
  }

  private static void run(Hive hive, Options options) throws IOException {
    Scoreboard board = new Scoreboard(hive, options, options.rows());
    ImportedTable table = new ImportedTable(hive.scratch().resolve("posts"));
    List<Timing> ours = new ArrayList<>();
    List<Timing> peer = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      peer.add(loadDuckDb(input(options), hive.scratch().resolve("posts.duckdb")));
      ours.add(table.importFrom(input(options), "id"));
    }
    Timing duckDb = Timing.median(peer);
    String name = table.declare(hive, Columns.of("id string", "repost_count bigint"));
    Timing.once(() -> hive.rows(DuckDbLoad.CHECK + name)).agreeingWith(duckDb);
    board.add(Work.IMPORT_BESIDE_DUCKDB, Timing.median(ours).seconds(), duckDb.seconds());
  }

  private static Timing loadDuckDb(Path input, Path database) throws IOException {
    Files.deleteIfExists(database);
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("duckdb.classpath"),
            DuckDbLoad.class.getName(),
            input.toString(),
            database.toString());
    return Timing.once(() -> Program.run(java));
  }
}
