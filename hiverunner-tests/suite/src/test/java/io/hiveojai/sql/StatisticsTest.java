package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sizes decide how Hive joins, and never what it answers. */
@Tag("stores")
class StatisticsTest extends DocumentTest {
  private static final String MANY_ROWS =
      " SELECT md5(CAST(pos AS STRING)), pos FROM (SELECT posexplode(split(space(4999), ' '))) s";

  @BeforeEach
  void lowerTheThresholds() {
    hive.run(
        "SET hive.auto.convert.join.noconditionaltask.size=50000",
        "SET hive.mapjoin.smalltable.filesize=50000",
        "SET hive.explain.user=false");
  }

  @Test
  void onlyASmallTableIsBroadcast() {
    createLarge("large");
    createLarge("other");
    createTable("small");
    hive.run("INSERT INTO small VALUES ('a', 1)");

    assertThat(broadcastIn("large", "other")).isEmpty();
    assertThat(broadcastIn("large", "small")).containsExactly("small");
    assertThat(broadcastIn("small", "large")).containsExactly("small");
    assertThat(hive.rows("SELECT large.n FROM small JOIN large ON small.n = large.n"))
        .containsExactly("1");

    hive.run("INSERT OVERWRITE TABLE other VALUES ('a', 1)");
    assertThat(broadcastIn("large", "other")).containsExactly("other");
  }

  @Test
  void anExternalTableHasItsSizeFromTheStart() {
    createLarge("large");
    createTable("small");
    hive.run(
        "INSERT INTO small VALUES ('a', 1)",
        "CREATE EXTERNAL TABLE guest (id STRING, n INT)" + documents("/large"));

    assertThat(broadcastIn("guest", "large")).isEmpty();
    assertThat(broadcastIn("guest", "small")).containsExactly("small");
  }

  @Test
  void aTableThatGrewThroughAnotherIsNotBroadcast() {
    createLarge("large");
    createTable("small");
    createTable("grown");
    hive.run(
        "INSERT INTO small VALUES ('a', 1)",
        "INSERT INTO grown VALUES ('a', 1)",
        "CREATE VIEW hidden AS SELECT * FROM grown",
        "CREATE EXTERNAL TABLE feeder (id STRING, n INT)" + documents("/grown"));
    hive.newSession().run("INSERT INTO feeder" + MANY_ROWS);

    assertThat(broadcastIn("large", "grown")).isEmpty();
    assertThat(broadcastIn("large", "hidden")).isEmpty();
    assertThat(broadcastIn("large", "small")).containsExactly("small");
    hive.run("SET hive.cbo.enable=false");
    assertThat(broadcastIn("large", "grown")).isEmpty();

    hive.run("ANALYZE TABLE grown COMPUTE STATISTICS");
    assertThat(broadcastIn("grown", "small")).containsExactly("small");
    assertThat(broadcastIn("large", "grown")).isEmpty();
  }

  @Test
  void aLookUpStartsNoJobAfterAnalyze() {
    createLarge("t");
    hive.run("ANALYZE TABLE t COMPUTE STATISTICS", "SET hive.fetch.task.conversion.threshold=1000");

    assertThat(plan("SELECT n FROM t WHERE id = 'a'")).doesNotContain("Stage-1");
    assertThat(plan("SELECT id FROM t WHERE n = 5")).contains("Stage-1");
  }

  @Test
  void noAnswerComesFromWhatAnalyzeFound() {
    createTable("t");
    hive.run(
        "SET hive.compute.query.using.stats=true",
        "SET hive.optimize.filter.stats.reduction=true",
        "SET hive.stats.fetch.column.stats=true",
        "INSERT INTO t VALUES ('a', 1), ('b', 2)",
        "CREATE EXTERNAL TABLE u (id STRING, n INT)" + documents("/t"),
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
        "INSERT INTO u VALUES ('a', 200), ('c', -5), ('d', NULL)");

    assertThat(hive.rows("SELECT COUNT(*) FROM t")).containsExactly("4");
    assertThat(hive.rows("SELECT MIN(n), MAX(n), COUNT(n) FROM t")).containsExactly("-5 | 200 | 3");
    assertThat(hive.rows("SELECT id FROM t WHERE n > 100")).containsExactly("a");
    assertThat(hive.rows("SELECT id FROM t WHERE n IN (-5, 7)")).containsExactly("c");
    assertThat(hive.rows("SELECT id FROM t WHERE n IS NULL")).containsExactly("d");
  }

  @Test
  void onlyOrdinaryTablesGatherColumnStatistics() {
    createTable("t");
    stage("a,1");
    hive.run("CREATE TABLE plain (id STRING, n INT)", "INSERT INTO t SELECT * FROM stage");

    assertThat(plan("INSERT INTO t SELECT * FROM stage")).doesNotContain("Group By Operator");
    assertThat(plan("INSERT INTO plain SELECT * FROM t")).contains("Group By Operator");
  }

  @Test
  void aFewWideDocumentsAreNotBroadcast() {
    hive.run(
        "CREATE TABLE wide (id STRING, n INT, body STRING)" + documents("/wide"),
        "INSERT INTO wide SELECT pos % 20, 1, concat_ws('', collect_list(sha2(CAST(pos AS STRING),"
            + " 512))) FROM (SELECT posexplode(split(space(9999), ' '))) s GROUP BY pos % 20");

    assertThat(
            plan(
                "SELECT MAX(concat(a.body, b.body)) FROM wide a JOIN wide b ON a.id = concat(b.id,"
                    + " '0')"))
        .doesNotContain("BROADCAST_EDGE");
  }

  private void createLarge(String name) {
    createTable(name);
    hive.run("INSERT INTO " + name + MANY_ROWS);
  }

  /** The tables that a join of the two would load into a hash table. */
  private List<String> broadcastIn(String left, String right) {
    String plan = plan(String.format("SELECT * FROM %s JOIN %s ON %1$s.n = %2$s.n", left, right));
    List<String> tables = new ArrayList<>();
    // On MapReduce, a plan with a backup stage leaves the choice to run time.
    if (plan.contains("Map Join Operator") && !plan.contains("backup stage")) {
      String[] scans = plan.split("alias: ", -1);
      for (int i = 1; i < scans.length; i++) {
        if (!scans[i].contains("Map Join Operator")) {
          tables.add(scans[i].substring(0, scans[i].indexOf('\n')).trim());
        }
      }
    }
    return tables;
  }

  private String plan(String query) {
    return String.join("\n", hive.rows("EXPLAIN " + query));
  }
}
