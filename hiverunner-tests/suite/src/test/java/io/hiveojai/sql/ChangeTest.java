package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** UPDATE, DELETE, MERGE and the write modes change what they say, and nothing else. */
@Tag("stores")
class ChangeTest extends DocumentTest {
  private static final String REFUSED_BY_HIVE_3 = "10294";

  @BeforeEach
  void createWholeView() {
    hive.run(
        "CREATE TABLE whole (id STRING, doc STRING)" + documents("/t", "ojai.column.rest=doc"));
  }

  @Test
  @Tag("auxlib")
  void anUpdateKeepsAllThatItDoesNotChange() {
    put(
        "a",
        "{'Age':'34','bad':'many','extra':1.50,'Home':{'City':'Oslo','zip':'n/a','door':7},"
            + "'items':[{'qty':1,'sku':'x'},{'qty':2,'sku':'y'}],'m':{'k':'1','gone':2}}");
    view(
        "t",
        "age INT, bad INT, home STRUCT<city:STRING,zip:INT>, items ARRAY<STRUCT<qty:INT>>, m"
            + " MAP<STRING,INT>, added INT",
        "ojai.on.error=null");
    String update =
        "UPDATE t SET age = age + 1, bad = IF(age > 99, 0, bad), added = 5, home ="
            + " named_struct('city', 'Bergen', 'zip', home.zip), items = array(items[1],"
            + " named_struct('qty', 9)), m = map('k', m['k'], 'K', 3) WHERE home.city = 'Oslo'";
    if (hive.majorVersion() == 3) {
      assertThat(hive.failure(update)).contains(REFUSED_BY_HIVE_3);
      return;
    }

    hive.run(update);
    assertFields(
        "Age={'$numberInt':35}",
        "bad=many",
        "extra=1.5",
        "Home={'City':'Bergen','zip':'n/a','door':7}",
        "items=[{'qty':2,'sku':'y'},{'qty':{'$numberInt':9}}]",
        "m={'k':'1','K':{'$numberInt':3}}",
        "added={'$numberInt':5}");

    hive.run(
        "UPDATE t SET bad = NULL, age = IF(age > 0, NULL, 1), items = array(named_struct('qty', 3),"
            + " items[1])");
    assertFields(
        "extra=1.5",
        "Home={'City':'Bergen','zip':'n/a','door':7}",
        "items=[{'qty':{'$numberInt':3},'sku':'y'},{'qty':{'$numberInt':9}}]",
        "m={'k':'1','K':{'$numberInt':3}}",
        "added={'$numberInt':5}");
    assertThat(hive.failure("UPDATE t SET items = NULL"))
        .contains("CAST(NULL AS array<struct<qty:int>>)");
    hive.run(
        "UPDATE t SET items = CAST(NULL AS ARRAY<STRUCT<qty:INT>>), home = CAST(NULL AS"
            + " STRUCT<city:STRING,zip:INT>)");
    assertFields("extra=1.5", "m={'k':'1','K':{'$numberInt':3}}", "added={'$numberInt':5}");
    assertThat(hive.failure("UPDATE t SET age = 1, `ID` = 'z'")).contains("Cannot change the id");
  }

  @Test
  void pathsTwinsAndTheRestAreUpdatedInPlace() {
    put("a", "{'n':1,'N':2,'ship':{'zone':'a','kg':2},'tags':['x','y','z'],'flat':5}");
    view(
        "t",
        "n INT, area STRING, tag STRING, deep INT",
        "ojai.path.area=ship.zone",
        "ojai.path.tag=tags[1]",
        "ojai.path.deep=flat.deep",
        "ojai.write.mode=merge");

    hive.run("INSERT INTO t (id, area, tag) VALUES ('a', 'b', 'Y')");
    assertFields("n=1", "N=2", "ship={'zone':'b','kg':2}", "tags=['x','Y','z']", "flat=5");
    assertThat(hive.failure("INSERT INTO t (id, deep) VALUES ('a', 1)"))
        .contains("t.flat", "would be lost");
    if (hive.majorVersion() > 3) {
      hive.run(
          "UPDATE t SET n = NULL, area = NULL, tag = NULL, deep = NULL",
          "UPDATE whole SET doc = replace(doc, '\"flat\"', '\"new\"')");
      assertFields("n=null", "N=2", "ship={'kg':2}", "tags=['x',null,'z']", "new=5");
    }
  }

  @Test
  void writeModesMergeInsertAndDelete() {
    put("a", "{'n':1,'s':{'x':1,'y':2,'z':3},'m':{'old':1},'extra':true}");
    String columns = "n INT, s STRUCT<x:INT,y:INT>, m MAP<STRING,INT>";
    view("patch", columns, "ojai.write.mode=merge");
    view("fresh", "n INT", "ojai.write.mode=insert");
    view("gone", "n INT", "ojai.write.mode=delete");

    hive.run(
        "INSERT INTO patch SELECT 'a', NULL, named_struct('x', 7, 'y', CAST(NULL AS INT)),"
            + " map('new', 2)",
        "INSERT INTO fresh VALUES ('b', 2), ('c', 3)");
    assertThat(hive.failure("INSERT INTO fresh VALUES ('d', 4), ('b', 0)"))
        .contains("document \"b\"", "exists");
    hive.run("INSERT INTO gone VALUES ('b', 0), ('never', 0)");

    assertFields(
        "n=1", "s={'x':{'$numberInt':7},'y':2,'z':3}", "m={'new':{'$numberInt':2}}", "extra=true");
    assertThat(all("fresh")).containsExactly("a | 1", "c | 3");
    assertThat(hive.failure("INSERT OVERWRITE TABLE gone VALUES ('a', 0)"))
        .contains("'ojai.write.mode' is 'delete'");
    assertThat(hive.failure("INSERT OVERWRITE TABLE patch SELECT * FROM patch"))
        .contains("'ojai.write.mode' is 'merge'");
    hive.run("INSERT OVERWRITE TABLE fresh VALUES ('c', 4)");
    assertThat(all("fresh")).containsExactly("c | 4");
  }

  @Test
  @Tag("auxlib")
  void aMergeRunsAllItsClausesOrNone() {
    view("t", "n INT");
    stage("a,0", "b,20", "c,30");
    String merge = "MERGE INTO t USING stage s ON t.id = s.id ";
    String update = " WHEN MATCHED AND s.n > 0 THEN UPDATE SET n = t.n + s.n";
    String delete = " WHEN MATCHED AND s.n = 0 THEN DELETE";
    String insert = " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n)";
    if (hive.majorVersion() == 3) {
      assertThat(hive.failure(merge + update)).contains(REFUSED_BY_HIVE_3);
      return;
    }
    for (String clauses : new String[] {update + delete, delete + update}) {
      hive.run(
          "SET hive.cbo.enable=" + clauses.startsWith(update),
          "INSERT OVERWRITE TABLE whole VALUES ('a', '{\"n\":1}'), ('b', '{\"n\":2,\"x\":1}'),"
              + " ('d', '{}')",
          merge + clauses + insert);
      assertThat(all("whole"))
          .containsExactly(
              "b | {\"n\":{\"$numberInt\":22},\"x\":1}",
              "c | {\"n\":{\"$numberInt\":30}}",
              "d | {}");
    }
    assertThat(hive.failure("MERGE INTO t USING stage s ON t.n = 22 AND s.n > 0" + update + insert))
        .contains("Cardinality Violation");
    assertThat(all("t")).containsExactly("b | 22", "c | 30", "d | NULL");
    assertThat(hive.failure(merge + " WHEN MATCHED THEN UPDATE SET id = 'z'"))
        .contains("Cannot change the id");
    assertThat(hive.failure(merge + "OR t.n = s.n" + delete)).contains("Write it as (a OR b)");
    assertThat(hive.failure(merge + "WHEN MATCHED AND (s.n = 1) OR (s.n = 2) THEN DELETE"))
        .contains("Write it as (a OR b)");
    assertThat(hive.failure(merge + "AND t.n > 25" + insert))
        .contains("document \"b\"", "it exists");
    for (String cbo : new String[] {"false", "true"}) {
      hive.run(
          "SET hive.cbo.enable=" + cbo,
          "MERGE INTO t USING (SELECT 'b' id, 0 n) s ON (t.id = s.id OR false) WHEN MATCHED AND"
              + " (s.n = 0 OR s.n = 1) THEN UPDATE SET n = t.n + s.n",
          "MERGE INTO t USING (SELECT 'b' id, 0 n) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n"
              + " = t.n"
              + insert);
    }
    hive.run(
        "EXPLAIN ANALYZE DELETE FROM t WHERE n > 0",
        "DELETE FROM t WHERE id IN (SELECT id FROM stage WHERE n = 30)");
    assertThat(all("t")).containsExactly("b | 22", "d | NULL");
    hive.run("DELETE FROM t");
    assertThat(all("t")).isEmpty();
  }

  @Test
  void aStatementThatReadNeverOverwritesALaterChange() {
    view("t", "n INT");
    hive.run("INSERT INTO t VALUES ('a', 1), ('b', 1)");
    Hive other = hive.newSession();
    String increment =
        hive.majorVersion() == 3
            ? "INSERT INTO t SELECT id, pause(n) + 1 FROM t WHERE id = 'a'"
            : "UPDATE t SET n = pause(n) + 1 WHERE id = 'a'";

    try (Pause slow = Pause.during(hive, increment)) {
      other.run("INSERT INTO t VALUES ('b', 5)");
      slow.resume().finish();
    }
    hive.run("DROP TEMPORARY FUNCTION pause");
    try (Pause slow = Pause.during(hive, increment)) {
      other.run("INSERT INTO t VALUES ('a', 7)");
      assertThat(slow.resume().failure()).contains("changed the document \"a\"", "run it again");
    }

    assertThat(all("t")).containsExactly("a | 7", "b | 5");
  }

  @Test
  void entriesOfAMapKeepTheirKeysAndValues() {
    put("a", "{'m':{'01':'1','2':'x','03':3}}");
    put("b", "{'m':{'01':1,'one':1}}");
    view("t", "m MAP<INT,INT>", "ojai.on.error=null", "ojai.write.mode=merge");

    hive.run("INSERT INTO t SELECT id, map(1, m[1], 2, m[2], 3, 30, 4, 4) FROM t WHERE id = 'a'");

    assertFields("m={'01':'1','2':'x','03':{'$numberInt':30},'4':{'$numberInt':4}}");
    assertThat(hive.failure("INSERT INTO t SELECT 'b', map(1, 2)")).contains("t.m", "STRING keys");
  }

  @Test
  @Tag("auxlib")
  void aMergeLeavesEveryOtherValueAsItWas() {
    Random random = new Random(Long.getLong("test.seed", 0) + hive.engine().ordinal());
    StringJoiner columns = new StringJoiner(", ", "(id STRING, n INT, ", ")");
    StringJoiner values = new StringJoiner(", ", "SELECT 'a', 1, ", "");
    for (int i = 0; i < 40; i++) {
      RandomType type = RandomType.next(random, 2);
      // Only these types, and times that fit their column, let a MERGE write rows back whole.
      if (!type.name.matches(".*(CHAR|MAP<(?!STRING)|TIMESTAMP).*")) {
        columns.add("c" + i + " " + type.name);
        values.add(type.value());
      }
    }
    hive.run(
        "CREATE TABLE t " + columns.add("seen TIMESTAMP, born DATE") + documents("/u"),
        RandomType.KEEP_TYPES,
        "INSERT INTO t " + values.add("'1582-10-10 01:02:03.456', '0001-01-01'"),
        "SET hive.cbo.enable=true",
        "CREATE EXTERNAL TABLE u (id STRING, n INT, doc STRING)"
            + documents("/u", "ojai.column.rest=doc"),
        "CREATE EXTERNAL TABLE patch (id STRING, n INT)"
            + documents("/u", "ojai.write.mode=merge"));
    stage("a,2");
    String before = all("u").get(0);

    hive.run(
        hive.majorVersion() == 3
            ? "INSERT INTO patch SELECT * FROM stage"
            : "MERGE INTO t USING stage s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = s.n WHEN"
                + " NOT MATCHED THEN INSERT (id) VALUES (s.id)");

    assertThat(all("u")).containsExactly(before.replace("a | 1 |", "a | 2 |"));
  }

  private void put(String id, String json) {
    hive.run("INSERT INTO whole VALUES ('" + id + "', '" + json.replace('\'', '"') + "')");
  }

  private void view(String name, String columns, String... properties) {
    hive.run(
        "CREATE EXTERNAL TABLE "
            + name
            + " (id STRING, "
            + columns
            + ")"
            + documents("/t", properties));
  }

  /** The top-level fields of document a, in any order, with the quotes around a string left out. */
  private void assertFields(String... fields) {
    String json = hive.rows("SELECT doc FROM whole WHERE id = 'a'").get(0).replace('"', '\'');
    List<String> found = new ArrayList<>();
    for (int i = 1, start = 1, depth = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
      if (depth < 0 || (depth == 0 && c == ',')) {
        found.add(json.substring(start, i).replaceFirst("^'(\\w+)':(?:'(.*)'|(.*))$", "$1=$2$3"));
        start = i + 1;
      }
    }
    assertThat(found).containsExactlyInAnyOrder(fields);
  }
}
