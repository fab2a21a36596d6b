package io.hiveojai.benchmarks.tables;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Times UPDATE and DELETE at two sizes of one data set, then MERGE at the larger. */
public final class TableChanges {
  private TableChanges() {}

  public static void main(String[] args) throws IOException, SQLException {
    MetastoreSchema.create();
    HiveRun.thenExit(hive -> run(hive, Options.ofThisJvm()));
  }

  private static void run(Hive hive, Options options) {
    TableQueries.configure(hive);
    // Tez's default. Shared among the outputs of a MERGE, the harness's 4 MB round down to nothing.
    hive.run("SET tez.runtime.io.sort.mb=100");
    List<Work> works = options.parts().stream().map(TableChanges::work).toList();
    new ChangedTables(hive, options, options.rows() / 100).warmUp(works);
    List<Work> byId = works.stream().filter(work -> !ChangedTables.isMerge(work)).toList();
    if (!byId.isEmpty()) {
      new ChangedTables(hive, options, options.rows() / 10).time(byId);
    }
    new ChangedTables(hive, options, options.rows()).time(works);
  }

  private static Work work(Options.Part part) {
    return switch (part) {
      case UPDATE -> Work.UPDATE_BY_ID;
      case DELETE -> Work.DELETE_BY_ID;
      case MERGE1 -> Work.SMALL_MERGE;
      case MERGE10 -> Work.LARGE_MERGE;
      default -> throw new AssertionError(part);
    };
  }
}
