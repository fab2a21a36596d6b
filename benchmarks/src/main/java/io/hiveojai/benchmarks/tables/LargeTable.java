package io.hiveojai.benchmarks.tables;

import static java.util.stream.Collectors.joining;

import io.hiveojai.benchmarks.Timing;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.FileUtil;

/**
 * The work on a data set in one format. A part that has not run here is taken from an earlier run.
 */
final class LargeTable {
  private final Hive hive;
  private final Scoreboard board;
  private final Format format;
  private final DataSet data;
  private final SourceFiles source;
  private final Path loadedFolder;
  private final Path upsertedFolder;
  private final String loaded;
  private final String upserted;

  LargeTable(Hive hive, Scoreboard board, Format format, Options options) {
    this.hive = hive;
    this.board = board;
    this.format = format;
    data = options.data();
    source = options.source();
    loaded = format.table("loaded");
    loadedFolder = options.kept().resolve(loaded);
    upserted = format == Format.ORC || format == Format.OURS ? format.table("upserted") : loaded;
    upsertedFolder = format == Format.ORC ? source.upserted() : options.kept().resolve(upserted);
  }

  void load() {
    String warmUp = format.table("warm_up");
    hive.run(format.create(warmUp, data.columns(), hive.scratch().resolve(warmUp)));
    insert(warmUp, source.upsert(0));
    FileUtil.fullyDelete(loadedFolder.toFile());
    if (format == Format.OURS) {
      FileUtil.fullyDelete(upsertedFolder.toFile());
    }
    hive.run(format.create(loaded, data.columns(), loadedFolder));
    board.add(Work.LOAD, format, insert(loaded, source.original()));
  }

  void scan() {
    attach(loaded, loadedFolder);
    time(Work.ALL_COLUMNS, data.aggregateOfAll().formatted(loaded));
    time(Work.TWO_COLUMNS, data.aggregateOfTwo().formatted(loaded));
  }

  void find() {
    attach(loaded, loadedFolder);
    List<String> ids =
        new Random(1)
            .ints(0, data.size() / 100 * 95)
            .mapToObj(data::idNear)
            .distinct()
            .limit(100)
            .toList();
    String rows = data.wholeRows().formatted(loaded);
    time(Work.ONE_ID, rows + " WHERE id = '" + ids.get(0) + "'");
    time(Work.ID_LIST, rows + " WHERE id IN " + ids.stream().collect(joining("','", "('", "')")));
    String range =
        "%s WHERE id >= '%s' AND id < '%s'"
            .formatted(loaded, data.idNear(data.size() / 2), data.idNear(data.size() / 100 * 51));
    time(Work.ID_RANGE, data.aggregateOfTwo().formatted(range));
  }

  /** ORC has no upsert: the source files hold its final rows. */
  void upsert() throws IOException {
    if (format == Format.ORC) {
      return;
    }
    // Upserts go to a copy, so that a later JVM can query the table in both states.
    if (format == Format.OURS) {
      KeptFolders.copy(loadedFolder, upsertedFolder);
    }
    attach(upserted, upsertedFolder);
    double seconds = 0;
    for (int number = 0; number < SourceFiles.UPSERTS; number++) {
      seconds += insert(upserted, source.upsert(number)).seconds();
    }
    board.add(Work.UPSERTS, format, new Timing(seconds, List.of()));
  }

  void rescan() {
    attach(upserted, upsertedFolder);
    time(Work.ALL_COLUMNS_UPSERTED, data.aggregateOfAll().formatted(upserted));
    time(Work.TWO_COLUMNS_UPSERTED, data.aggregateOfTwo().formatted(upserted));
  }

  private Timing insert(String table, Path files) {
    hive.run("DROP TABLE IF EXISTS source", Format.ORC.attach("source", data.columns(), files));
    return Timing.once(() -> hive.rows("INSERT INTO " + table + " SELECT * FROM source"));
  }

  private void attach(String table, Path folder) {
    if (!hive.rows("SHOW TABLES").contains(table)) {
      KeptFolders.require(folder);
      hive.run(format.attach(table, data.columns(), folder));
    }
  }

  private void time(Work work, String query) {
    board.add(work, format, Timing.ofQuery(hive, query));
  }
}
