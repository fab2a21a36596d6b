package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * A join on the id reads only the documents that the other side names.
 *
 * <p>Only the documents k1, k2 and k3 have a number in {@code n}. The table {@code docs} shows NULL
 * for all others, while {@code strict} fails on them. So a query of {@code strict} that succeeds
 * has read no other document.
 */
@Tag("hive4")
@Tag("stores")
@EnabledIfSystemProperty(named = "harness.engine", matches = "tez")
class JoinPruningTest extends DocumentTest {
  private static final String PRUNING = "SET hive.tez.dynamic.partition.pruning=";
  private static final String EVENT = "Dynamic Partitioning Event Operator";
  private static final String NUMBERS = " FROM (SELECT posexplode(split(space(1999), ' '))) s";
  private static final String MERGE =
      "MERGE INTO %s t USING wanted w ON t.id = w.id WHEN MATCHED AND w.m = 3 THEN DELETE"
          + " WHEN MATCHED THEN UPDATE SET n = t.n + 10"
          + " WHEN NOT MATCHED AND w.id IS NOT NULL THEN INSERT VALUES (w.id, w.m)";

  @BeforeEach
  void createTables() {
    hive.run(
        // Hive would broadcast so small a table in an outer join, and then prunes nothing.
        "SET hive.auto.convert.join.noconditionaltask.size=20000",
        "CREATE TABLE texts (id STRING, n STRING, next STRING)" + documents("/docs"),
        "INSERT INTO texts SELECT concat('k', pos), IF(pos BETWEEN 1 AND 3, CAST(pos AS STRING),"
            + " 'unread'), concat('k', pos + 1)"
            + NUMBERS,
        "CREATE EXTERNAL TABLE docs (id STRING, n INT)" + documents("/docs", "ojai.on.error=null"),
        "CREATE EXTERNAL TABLE strict (id STRING, n INT)" + documents("/docs"),
        "CREATE EXTERNAL TABLE wanted (id STRING, m INT)"
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"
            + file("wanted/rows.csv", "k1,1", "k2,2", "k3,3", "new,4", "\\N,5"));
  }

  @Test
  void aJoinReadsOnlyTheIdsOfTheOtherSide() {
    String join = "SELECT w.m, d.n FROM wanted w LEFT JOIN %s d ON d.id = w.id";
    assertThat(pruned(join)).containsExactly("1 | 1", "2 | 2", "3 | 3", "4 | NULL", "5 | NULL");
    assertThat(pruned("SELECT d.n FROM %s d JOIN wanted w ON d.id = w.id")).hasSize(3);

    hive.run(PRUNING + false);
    refuses(String.format(join, "strict"), "unread");
  }

  @Test
  void aMergeReadsOnlyTheIdsOfItsSource() {
    hive.run(String.format(MERGE, "strict"));

    assertThat(hive.rows("SELECT * FROM texts WHERE id IN ('k1', 'k2', 'k3', 'k4', 'new')"))
        .containsExactly("k1 | 11 | k2", "k2 | 12 | k3", "k4 | unread | k5", "new | 4 | NULL");
    assertThat(all("texts")).hasSize(2000);
  }

  @Test
  @Tag("slow")
  void aMergeSortsNothingAndStillRefusesTwoMatches() {
    assertThat(plan(String.format(MERGE, "docs"))).containsOnlyOnce("Reducer 3 <-");
    assertThat(plan(String.format(MERGE, "docs"))).doesNotContain("Reducer 4");

    file("wanted/again.csv", "k1,1");
    refuses(String.format(MERGE, "strict"), "Cardinality Violation");
  }

  @Test
  @Tag("slow")
  void manyFormsOfJoinArePruned() {
    assertThat(pruned("SELECT n FROM %s WHERE id IN (SELECT id FROM wanted)")).hasSize(3);
    assertThat(pruned("SELECT d.n FROM %s d JOIN wanted w ON d.id = w.id WHERE w.m > 9")).isEmpty();
    assertThat(pruned("SELECT d.n FROM %s d JOIN wanted w ON d.id = concat('k', w.m % 3 + 1)"))
        .hasSize(5);
    assertThat(pruned("SELECT d.n FROM %s d JOIN texts t ON d.id = t.next WHERE t.id = 'k1'"))
        .containsExactly("2");
    assertThat(
            pruned(
                "SELECT d.n FROM %s d JOIN (SELECT id FROM texts ORDER BY id DESC LIMIT 1) t"
                    + " ON d.id = translate(t.id, '9', '')"))
        .isEmpty();
    assertThat(
            pruned(
                "SELECT d.n FROM %s d JOIN (SELECT id FROM wanted WHERE m = 1"
                    + " UNION ALL SELECT concat('k', m) FROM wanted WHERE m = 2) u ON d.id = u.id"))
        .containsExactly("1", "2");
    assertThat(
            pruned(
                "SELECT a.n FROM %s a JOIN wanted w ON a.id = w.id WHERE w.m = 1"
                    + " UNION ALL SELECT b.n FROM %s b JOIN wanted w ON b.id = w.id WHERE w.m = 2"))
        .containsExactly("1", "2");
    assertThat(
            same(
                "SELECT a.n, b.n FROM wanted w LEFT JOIN docs a ON a.id = w.id"
                    + " LEFT JOIN docs b ON b.id = concat('k', w.m % 2 + 1)"))
        .containsExactly("1 | 2", "2 | 1", "3 | 2", "NULL | 1", "NULL | 2");
  }

  @Test
  @Tag("slow")
  void aMergeFromOnePartitionIsPruned() {
    hive.run(
        "CREATE TABLE days (id STRING) PARTITIONED BY (d INT)",
        "INSERT INTO days PARTITION (d = 1) VALUES ('k1')",
        "INSERT INTO days PARTITION (d = 2) VALUES ('k7')",
        "MERGE INTO strict t USING (SELECT id FROM days WHERE d = 1) s ON t.id = s.id"
            + " WHEN MATCHED THEN UPDATE SET n = t.n + 10");

    assertThat(hive.rows("SELECT n FROM texts WHERE id IN ('k1', 'k7')"))
        .containsExactly("11", "unread");
  }

  @Test
  @Tag("slow")
  void rowsThatAreNeededWithoutAMatchAreStillRead() {
    for (String cbo : new String[] {"true", "false"}) {
      hive.run("SET hive.cbo.enable=" + cbo);
      assertThat(same("SELECT d.id, w.m FROM docs d LEFT JOIN wanted w ON d.id = w.id"))
          .hasSize(2000);
      assertThat(same("SELECT d.id, w.m FROM docs d FULL JOIN wanted w ON d.id = w.id"))
          .hasSize(2002);
      assertThat(
              same(
                  "SELECT id FROM docs d"
                      + " WHERE NOT EXISTS (SELECT 1 FROM wanted w WHERE w.id = d.id)"))
          .hasSize(1997);
      assertThat(same("SELECT d.id FROM docs d JOIN wanted w ON d.id < w.id AND w.m = 1"))
          .containsExactly("k0");
      assertThat(
              same(
                  "SELECT d.id FROM docs d JOIN wanted w ON d.id = w.id"
                      + " UNION ALL SELECT id FROM docs WHERE id IS NOT NULL"))
          .hasSize(2003);
      assertThat(
              same(
                  "SELECT a.id, b.id FROM docs a JOIN wanted w ON a.id = w.id"
                      + " JOIN docs b ON substr(b.id, 1, 2) = a.id"))
          .hasSize(1333);
    }
  }

  @Test
  @Tag("slow")
  void theOtherBranchOfAMultiInsertGetsEveryRow() {
    hive.run("CREATE TABLE few (id STRING)", "CREATE TABLE every (id STRING)");
    hive.run(
        "FROM docs INSERT INTO few SELECT id WHERE id IN (SELECT w.id FROM wanted w)"
            + " INSERT INTO every SELECT id");

    assertThat(all("few")).hasSize(3);
    assertThat(all("every")).hasSize(2000);
  }

  @Test
  @Tag("slow")
  void keysMatchAsHiveComparesThem() throws IOException {
    hive.run(
        "INSERT INTO docs VALUES ('01', 1), ('1.0', 1), ('k1 ', 1),"
            + " (decode(unhex('F09F9880'), 'UTF-8'), 7)",
        "CREATE TABLE bytes (id BINARY, n INT)" + documents("/bytes"),
        "INSERT INTO bytes SELECT unhex(concat('FF', hex(pos))), pos" + NUMBERS);

    assertThat(same("SELECT d.id FROM docs d JOIN wanted w ON d.id = w.m"))
        .containsExactly("01", "1.0");
    assertThat(same("SELECT d.id FROM docs d JOIN wanted w ON trim(d.id) = w.id")).hasSize(4);
    assertThat(same("SELECT d.id FROM docs d JOIN wanted w ON d.id = CAST(w.id AS CHAR(3))"))
        .hasSizeGreaterThan(2);
    assertThat(same("SELECT d.id FROM docs d JOIN wanted w ON d.id <=> w.id")).hasSize(3);
    String binary =
        "SELECT b.n FROM wanted w LEFT JOIN bytes b"
            + " ON b.id = unhex(concat('FF', hex(IF(w.m < 3, w.m + 16, NULL))))";
    assertThat(same(binary)).containsExactly("17", "18", "NULL", "NULL", "NULL");
    assertThat(plan(binary)).contains(EVENT);

    file("wanted/emoji.csv", "\uD83D\uDE00,6");
    Files.write(hive.scratch().resolve("wanted/broken.csv"), new byte[] {'k', -1, ',', '8'});
    assertThat(pruned("SELECT d.n FROM %s d JOIN wanted w ON d.id = w.id"))
        .containsExactly("1", "2", "3", "7");
  }

  @Test
  @Tag("slow")
  void tooManyIdsAreNotSent() {
    String join = "SELECT d.n FROM %s d JOIN wanted w ON d.id = w.id";
    assertThat(plan(String.format(join, "docs"))).contains(EVENT);
    assertThat(plan("SELECT d.n FROM docs d JOIN texts t ON d.id = t.next")).doesNotContain(EVENT);

    hive.run("SET hive.tez.dynamic.partition.pruning.max.event.size=10");
    assertThat(same(String.format(join, "docs"))).containsExactly("1", "2", "3");
    refuses(String.format(join, "strict"), "unread");
  }

  @Test
  @Tag("slow")
  void aStatementThatRunsAgainIsPrunedAgain() {
    hive.run("SET reexec.overlay.hive.exec.reducers.max=3");
    Fault.onCall(hive, 1);
    assertThat(hive.rows("SELECT fault(d.n) FROM strict d JOIN wanted w ON d.id = w.id"))
        .containsExactlyInAnyOrder("1", "2", "3");
  }

  /** The sorted rows of a query whose {@code %s} is a table that it must read only in part. */
  private List<String> pruned(String query) {
    return compare(query.replace("%s", "strict"), query.replace("%s", "docs"));
  }

  /** The sorted rows of a query, which must not depend on pruning. */
  private List<String> same(String query) {
    return compare(query, query);
  }

  private List<String> compare(String withPruning, String without) {
    hive.run(PRUNING + false);
    List<String> expected = new ArrayList<>(hive.rows(without));
    hive.run(PRUNING + true);
    assertThat(hive.rows(withPruning))
        .as(withPruning)
        .containsExactlyInAnyOrderElementsOf(expected);
    expected.sort(null);
    return expected;
  }

  private String plan(String statement) {
    return String.join("\n", hive.rows("EXPLAIN " + statement));
  }
}
