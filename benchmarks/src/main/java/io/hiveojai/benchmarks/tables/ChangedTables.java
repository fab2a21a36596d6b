package io.hiveojai.benchmarks.tables;

import io.hiveojai.benchmarks.Timing;
import io.hiveojai.sql.Hive;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An ACID table and a document table with the same rows, which take each statement in turns. */
final class ChangedTables {
  private static final List<Format> FORMATS = List.of(Format.ACID, Format.OURS);
  private static final int ROUNDS_BY_ID = 5;
  private static final int MERGE_ROUNDS = 3;
  private static final double SLOW_ROUND_SECONDS = 45;

  private final Hive hive;
  private final Options options;
  private final int rows;
  private final ChangeStatements statements;

  ChangedTables(Hive hive, Options options, int rows) {
    this.hive = hive;
    this.options = options;
    this.rows = rows;
    statements = new ChangeStatements(hive, options, rows);
  }

  static boolean isMerge(Work work) {
    return work == Work.SMALL_MERGE || work == Work.LARGE_MERGE;
  }

  void warmUp(List<Work> works) {
    load();
    for (Work work : works) {
      for (int round = 0; round < (isMerge(work) ? 1 : ROUNDS_BY_ID); round++) {
        runInTurns(statements.prepare(work, round));
      }
    }
  }

  void time(List<Work> works) {
    load();
    Scoreboard board = new Scoreboard(hive, options, rows);
    System.out.println(
        "| " + hive.rows("SELECT COUNT(*) FROM " + table(Format.ACID)).get(0) + " rows");
    List<String> before = aggregates(Format.ACID);
    for (Work work : works) {
      List<Map<Format, Timing>> rounds = runRounds(work);
      List<String> after = aggregates(Format.ACID);
      if (after.equals(before)) {
        throw new IllegalStateException("Cannot time work that changes nothing: " + work.label);
      }
      for (Format format : FORMATS) {
        Timing median = Timing.median(rounds.stream().map(round -> round.get(format)).toList());
        board.add(
            work,
            format,
            new Timing(median.seconds(), format == Format.ACID ? after : aggregates(format)));
      }
      before = after;
    }
  }

  private void load() {
    for (Format format : FORMATS) {
      String table = table(format);
      hive.run(format.create(table, options.data().columns(), hive.scratch().resolve(table)));
    }
    runInTurns(statements.load());
  }

  /** A slow first round is the only one. */
  private List<Map<Format, Timing>> runRounds(Work work) {
    int most = isMerge(work) ? MERGE_ROUNDS : ROUNDS_BY_ID;
    List<Map<Format, Timing>> rounds = new ArrayList<>();
    do {
      Map<Format, Timing> round = runInTurns(statements.prepare(work, rounds.size()));
      rounds.add(round);
      if (isMerge(work)) {
        printMerge(rounds.size(), round);
      }
    } while (rounds.size() < most && !isSlow(rounds.get(0)));
    return rounds;
  }

  private Map<Format, Timing> runInTurns(String statement) {
    Map<Format, Timing> round = new EnumMap<>(Format.class);
    for (Format format : FORMATS) {
      round.put(format, Timing.once(() -> hive.rows(statement.formatted(table(format)))));
    }
    return round;
  }

  /** Each MERGE reads what the earlier ones wrote, so the median alone could hide a trend. */
  private static void printMerge(int number, Map<Format, Timing> round) {
    round.forEach(
        (format, timing) ->
            System.out.println(
                String.format(
                    Locale.ROOT,
                    "| MERGE %d took %.2f s on %s",
                    number,
                    timing.seconds(),
                    format.label)));
  }

  private static boolean isSlow(Map<Format, Timing> round) {
    return round.values().stream().mapToDouble(Timing::seconds).sum() > SLOW_ROUND_SECONDS;
  }

  private List<String> aggregates(Format format) {
    // With its 64-bit decimals, Hive fails on a decimal in an array of an ACID table.
    hive.run("SET hive.vectorized.input.format.supports.enabled=none");
    List<String> answer = hive.rows(options.data().aggregateOfAll().formatted(table(format)));
    hive.run("SET hive.vectorized.input.format.supports.enabled=decimal_64");
    return answer.stream().sorted().toList();
  }

  private String table(Format format) {
    return format.table(Integer.toString(rows));
  }
}
