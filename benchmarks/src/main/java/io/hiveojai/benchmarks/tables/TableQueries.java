package io.hiveojai.benchmarks.tables;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.sql.Hive;
import io.hiveojai.sql.stores.HBaseServer;
import java.io.IOException;
import java.util.List;

/** Runs the chosen parts on one data set: ORC and a document table in turns, then each peer. */
public final class TableQueries {
  private static final int WARM_UP_ROUNDS = 15;

  private final Hive hive;
  private final Options options = Options.ofThisJvm();
  private final Scoreboard board;

  private TableQueries(Hive hive) {
    this.hive = hive;
    board = new Scoreboard(hive, options, options.rows());
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new TableQueries(hive).run());
  }

  public static void configure(Hive hive) {
    hive.run(
        "SET hive.query.results.cache.enabled=false", "SET hive.stats.column.autogather=false");
  }

  private void run() throws IOException {
    configure(hive);
    warmUpHive(hive, options);
    time(List.of(Format.ORC, Format.OURS));
    for (Format peer : options.peers()) {
      // HBase runs only for its own turn, as its background work would slow the others.
      try (HBaseServer server = peer == Format.HBASE ? HBaseTimes.start(hive) : null) {
        time(List.of(peer));
      } catch (RuntimeException e) {
        System.out.println("Failed: " + peer.label + ": " + e);
        e.printStackTrace(System.out);
      }
    }
  }

  /** Otherwise ORC, which goes first, would pay for compiling Hive's planner and scheduler. */
  static void warmUpHive(Hive hive, Options options) {
    DataSet data = options.data();
    hive.run(Format.ORC.attach("sample", data.columns(), options.source().upsert(0)));
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      hive.rows(data.aggregateOfAll().formatted("sample"));
      hive.rows(data.wholeRows().formatted("sample") + " WHERE id = ''");
    }
  }

  private void time(List<Format> formats) throws IOException {
    for (Options.Part part : options.parts()) {
      for (Format format : formats) {
        LargeTable table = new LargeTable(hive, board, format, options);
        switch (part) {
          case LOAD -> table.load();
          case SCAN -> table.scan();
          case FIND -> table.find();
          case UPSERT -> table.upsert();
          case RESCAN -> table.rescan();
          case SMALL -> new SmallTable(hive, board, format).time();
          default -> throw new AssertionError(part);
        }
      }
    }
  }
}
