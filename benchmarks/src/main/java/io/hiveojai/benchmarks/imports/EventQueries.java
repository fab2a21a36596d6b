package io.hiveojai.benchmarks.imports;

import static io.hiveojai.benchmarks.imports.EventFiles.COLUMNS;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.benchmarks.tables.Format;
import io.hiveojai.benchmarks.tables.KeptFolders;
import io.hiveojai.benchmarks.tables.Options;
import io.hiveojai.benchmarks.tables.Scoreboard;
import io.hiveojai.benchmarks.tables.TableQueries;
import io.hiveojai.benchmarks.tables.Work;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileUtil;

/** Imports service logs, and queries them beside the same rows in ORC. */
public final class EventQueries {
  private static final List<Work> SCANS =
      List.of(Work.TOP_LEVEL_FIELD, Work.MIXED_NUMBERS, Work.STRUCT_MEMBERS, Work.PAYLOAD_MEMBERS);
  private static final int WARM_UP_ROUNDS = 5;
  private static final double MEGABYTE = 1e6;

  private final Hive hive;
  private final Options options = Options.ofThisJvm();
  private final EventFiles files = new EventFiles(options);
  private final ImportedTable imported = new ImportedTable(options.kept().resolve("imported"));
  private final Map<String, Timing> orcTimes = new HashMap<>();
  private final Scoreboard board;

  private EventQueries(Hive hive) {
    this.hive = hive;
    board = new Scoreboard(hive, options, options.rows());
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new EventQueries(hive).run());
  }

  private void run() throws IOException {
    TableQueries.configure(hive);
    hive.run(Format.ORC.attach("in_orc", COLUMNS, files.orc()));
    for (Options.Part part : options.parts()) {
      switch (part) {
        case IMPORT ->
            board.add(Work.IMPORT, imported.importFrom(files.json(), "id").seconds(), Double.NaN);
        case SIZE -> size();
        case SCAN -> SCANS.forEach(work -> time(work, imported));
        case ALL -> time(Work.ALL_PATHS, imported);
        case FIND -> time(Work.RARE_VALUE, imported);
        case INDEX -> index();
        default -> throw new AssertionError(part);
      }
    }
  }

  private void size() throws IOException {
    board.add(Work.SIZE_BESIDE_GZIP, megabytes(imported.store()), files.gzipBytes() / MEGABYTE);
    board.add(Work.SIZE_BESIDE_ORC, megabytes(imported.store()), megabytes(files.orc()));
  }

  /** The index goes on a copy, so that a later run still finds the table without one. */
  private void index() throws IOException {
    ImportedTable indexed = new ImportedTable(hive.scratch().resolve("indexed"));
    KeptFolders.copy(imported.store(), indexed.store());
    String alter =
        "ALTER TABLE %s SET TBLPROPERTIES ('ojai.indexes'='%s')"
            .formatted(indexed.declare(hive, COLUMNS), EventStatements.RARE_PATH);
    board.add(Work.INDEX_BUILD, Timing.once(() -> hive.rows(alter)).seconds(), Double.NaN);
    board.add(Work.INDEXED_SIZE, megabytes(indexed.store()), files.gzipBytes() / MEGABYTE);
    time(Work.INDEXED_RARE_VALUE, indexed);
  }

  private void time(Work work, ImportedTable table) {
    String ours = table.declare(hive, COLUMNS);
    if (orcTimes.isEmpty()) {
      warmUpHive();
    }
    String query = EventStatements.query(work, options.rows());
    Timing orc =
        orcTimes.computeIfAbsent(query.formatted("in_orc"), sql -> Timing.ofQuery(hive, sql));
    board.add(work, Format.ORC, orc);
    board.add(work, Format.OURS, Timing.ofQuery(hive, query.formatted(ours)));
  }

  /** Otherwise ORC, which goes first, would pay for compiling Hive's planner and scheduler. */
  private void warmUpHive() {
    hive.run(Format.ORC.attach("sample", COLUMNS, files.sample()));
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      SCANS.forEach(
          work -> hive.rows(EventStatements.query(work, options.rows()).formatted("sample")));
    }
  }

  private static double megabytes(Path folder) {
    KeptFolders.require(folder);
    return FileUtil.getDU(folder.toFile()) / MEGABYTE;
  }
}
