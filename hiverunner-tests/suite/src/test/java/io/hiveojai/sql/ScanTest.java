package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Push-down, vectorization and statistics may spare work, and never change an answer. */
@Tag("auxlib")
@Tag("stores")
class ScanTest extends DocumentTest {
  private static final String[] IDS = {
    "a", "a%", "a_b", "ab", "abc", "b", "5", "05", "~", "é", "éa", "ｚ", "😀"
  };
  private static final String[] OPERATORS = {"=", "<", "<=", ">", ">=", "<>", "<=>"};

  private final Random random = new Random(Long.getLong("test.seed", 0) + 4);

  @Test
  void randomConditionsGiveTheSameRowsWithoutPushDown() {
    createTable("t");
    for (int write = 0; write < 2; write++) {
      List<String> rows = new ArrayList<>();
      for (int i = write; i < IDS.length; i += write + 1) {
        rows.add("('" + IDS[i] + "', " + random.nextInt(4) + ")");
      }
      hive.run("INSERT INTO t VALUES " + String.join(", ", rows));
    }

    for (int i = 0; i < 40; i++) {
      String query = "SELECT * FROM t WHERE " + condition(i % 3);
      hive.run("SET hive.optimize.ppd.storage=false");
      List<String> expected = hive.rows(query);
      hive.run("SET hive.optimize.ppd.storage=true");

      assertThat(hive.rows(query)).as(query).isEqualTo(expected);
    }
  }

  /** Reading document b fails, so a query that succeeds has not read it. */
  @Test
  void documentsOutsideTheWantedIdsAreNotRead() {
    hive.run(
        "CREATE TABLE text (id STRING, n STRING)" + documents("/t"),
        "INSERT INTO text VALUES ('a', '1'), ('b', 'many'), ('ca', '3'), ('cb', '4')",
        "CREATE EXTERNAL TABLE t (id STRING, n INT)" + documents("/t"));

    assertThat(hive.failure("SELECT n FROM t WHERE upper(id) <> 'B'")).contains("many");
    assertThat(hive.rows("SELECT n FROM t WHERE id <> 'b'")).containsExactly("1", "3", "4");
    assertThat(hive.rows("SELECT n FROM t WHERE id = 'a' AND n > 0")).containsExactly("1");
    assertThat(hive.rows("SELECT n FROM t WHERE id IN ('cb', 'a')")).containsExactly("1", "4");
    assertThat(hive.rows("SELECT n FROM t WHERE id LIKE 'c%'")).containsExactly("3", "4");
    assertThat(hive.rows("SELECT n FROM t WHERE id BETWEEN 'c' AND 'ca'")).containsExactly("3");
    assertThat(hive.rows("SELECT SUM(n) FROM t WHERE id < 'ab' OR 'b' < id")).containsExactly("8");
    assertThat(hive.rows("SELECT COUNT(n) FROM t WHERE id = 'z'")).containsExactly("0");
  }

  /** Reading v of document b fails, and so does reading s.bad of any. */
  private void createWithBadValues() {
    hive.run(
        "CREATE TABLE text (id STRING, n INT, v STRING, s STRUCT<k:INT,bad:STRING>)"
            + documents("/t"),
        "INSERT INTO text SELECT id, n, v, named_struct('k', n, 'bad', 'x') FROM (SELECT stack(2,"
            + " 'a', 1, '5', 'b', 2, 'many') AS (id, n, v)) r",
        "CREATE EXTERNAL TABLE t (id STRING, n INT, v INT, s STRUCT<k:INT,bad:INT>)"
            + documents("/t"));
  }

  @Test
  void unusedMembersAreNotRead() {
    createWithBadValues();

    assertThat(hive.failure("SELECT s FROM t")).contains("s.bad");
    assertThat(hive.rows("SELECT s.k FROM t")).containsExactly("1", "2");
  }

  @Test
  @Tag("files")
  void otherFieldsFilter() {
    createWithBadValues();

    assertThat(hive.failure("SELECT v FROM t WHERE n < 3")).contains("\"b\"", "many");
    assertThat(hive.failure("SELECT SUM(v) FROM t")).contains("\"b\"", "many");
    assertThat(hive.rows("SELECT v, s.k FROM t WHERE n < 2")).containsExactly("5 | 1");
    assertThat(hive.rows("SELECT SUM(v), MAX(s.k) FROM t WHERE s.k = 1")).containsExactly("5 | 1");
  }

  @Test
  void explainShowsWhatIsPushed() {
    createTable("t");

    assertThat(
            Stream.of(
                    plan("SELECT n FROM t WHERE id LIKE 'a%' AND n > 5 AND length(id) = 3")
                        .split("\n"))
                .filter(line -> line.contains("filterExpr")))
        .singleElement()
        .asString()
        .contains("like 'a%'", "n > 5")
        .doesNotContain("length");
  }

  @Test
  void aliasesThatShareAScanKeepTheirOwnMembers() {
    hive.run(
        "CREATE TABLE t (id STRING, s STRUCT<a:INT,b:INT,c:INT>)" + documents("/t"),
        "INSERT INTO t SELECT 'k', named_struct('a', 1, 'b', 2, 'c', 3)");

    for (boolean mapJoin : new boolean[] {true, false}) {
      hive.run("SET hive.auto.convert.join=" + mapJoin);
      assertThat(hive.rows("SELECT x.s.a, y.s.b FROM t x JOIN t y ON x.id = y.id"))
          .containsExactly("1 | 2");
    }
    assertThat(hive.rows("SELECT MAX(s.a) FROM t UNION ALL SELECT MAX(s.c) FROM t"))
        .containsExactlyInAnyOrder("1", "3");
    assertThat(hive.rows("SELECT s.a, s FROM t WHERE s.b = 2"))
        .containsExactly("1 | {\"a\":1,\"b\":2,\"c\":3}");
    hive.run(
        "CREATE TABLE deep (id STRING, s STRUCT<a:INT,n:STRUCT<a:INT,b:INT>>)" + documents("/deep"),
        "INSERT INTO deep SELECT 'k', named_struct('a', 1, 'n', named_struct('a', 2, 'b', 3))",
        "CREATE VIEW wrapped AS SELECT id, named_struct('n', s) AS w FROM deep");
    assertThat(hive.rows("SELECT w.n.a FROM wrapped WHERE w.n.n.b = 3")).containsExactly("1");
    assertThat(hive.rows("SELECT w.n.a FROM wrapped LIMIT 1")).containsExactly("1");
    assertThat(hive.rows("SELECT MAX(w.n.a) FROM wrapped")).containsExactly("1");
    assertThat(hive.rows("SELECT s, s.c FROM t")).containsExactly("{\"a\":1,\"b\":2,\"c\":3} | 3");
  }

  @Test
  void binaryIdsAreLookedUpToo() {
    hive.run(
        "CREATE TABLE text (id BINARY, n STRING)" + documents("/t"),
        "INSERT INTO text SELECT unhex(h), n FROM"
            + " (SELECT stack(3, '00', '1', '7F', 'many', 'FF', '3') AS (h, n)) s",
        "CREATE EXTERNAL TABLE t (id BINARY, n INT)" + documents("/t"));

    assertThat(hive.rows("SELECT n FROM t WHERE id = unhex('00')")).containsExactly("1");
    assertThat(hive.rows("SELECT n FROM t WHERE id > unhex('7F')")).containsExactly("3");
  }

  @Test
  void eachAliasAndEachTableKeepsItsOwnCondition() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('a', 1), ('b', 1), ('c', 2)",
        "CREATE EXTERNAL TABLE u (id STRING, n INT)" + documents("/t"));

    assertThat(
            hive.rows(
                "SELECT id FROM u WHERE id = 'c' UNION ALL SELECT id FROM t WHERE id = 'a'"
                    + " UNION ALL SELECT id FROM t"))
        .containsExactlyInAnyOrder("c", "a", "a", "b", "c");
    for (boolean mapJoin : new boolean[] {true, false}) {
      hive.run("SET hive.auto.convert.join=" + mapJoin);
      assertThat(hive.rows("SELECT y.id FROM t x JOIN t y ON x.n = y.n WHERE x.id = 'a'"))
          .containsExactlyInAnyOrder("a", "b");
    }
  }

  @Test
  void aLookUpStartsNoJobWhereAScanDoes() {
    createTable("t");
    hive.run(
        "INSERT INTO t SELECT pos, pos FROM (SELECT posexplode(split(space(999), ' '))) s",
        "SET hive.fetch.task.conversion.threshold=1000");

    assertThat(plan("SELECT n FROM t WHERE id IN ('5', '77')")).doesNotContain("Stage-1");
    assertThat(plan("SELECT id FROM t WHERE n = 5")).contains("Stage-1");
    assertThat(plan("SELECT id FROM t WHERE n = 5").contains("Num rows: 1000 "))
        .isEqualTo(hive.majorVersion() == 4 || hive.engine() == Engine.TEZ);
  }

  @Test
  void noAnswerComesFromStatistics() {
    createTable("t");
    hive.run(
        "SET hive.compute.query.using.stats=true",
        "INSERT INTO t VALUES ('a', 1), ('b', 1)",
        "CREATE EXTERNAL TABLE u (id STRING, n INT)" + documents("/t"),
        "INSERT INTO u VALUES ('a', 200)",
        "SET hive.optimize.filter.stats.reduction=true");

    assertThat(hive.rows("SELECT COUNT(*) FROM t")).containsExactly("2");
    assertThat(hive.rows("SELECT id FROM t WHERE n > 100")).containsExactly("a");
  }

  @Test
  void anotherColumnOverTheIdIsComparedAsConverted() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('02', 1), ('3', 1)",
        "CREATE EXTERNAL TABLE u (id STRING, num INT)" + documents("/t", "mapping.num=_id"));

    assertThat(hive.rows("SELECT id FROM u WHERE num = 2")).containsExactly("02");
  }

  private String plan(String query) {
    hive.run("SET hive.explain.user=false");
    return String.join("\n", hive.rows("EXPLAIN " + query));
  }

  private String condition(int depth) {
    if (depth > 0) {
      String both =
          condition(depth - 1) + (random.nextBoolean() ? " AND " : " OR ") + condition(depth - 1);
      return (random.nextInt(5) == 0 ? "NOT (" : "(") + both + ")";
    }
    String operator = OPERATORS[random.nextInt(OPERATORS.length)];
    String not = random.nextInt(4) == 0 ? " NOT" : "";
    switch (random.nextInt(7)) {
      case 0:
        return "id " + operator + " " + id();
      case 1:
        return id() + " " + operator + " id";
      case 2:
        return "id" + not + " IN (" + id() + ", " + id() + ", " + id() + ")";
      case 3:
        return "id" + not + " BETWEEN " + id() + " AND " + id();
      case 4:
        return "id" + not + " LIKE " + id().replaceFirst("'$", "%'");
      case 5:
        return "id " + operator + " 5";
      default:
        return "n " + operator + " " + random.nextInt(4);
    }
  }

  private String id() {
    return "'" + IDS[random.nextInt(IDS.length)] + "'";
  }
}
