package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Stage, INSERT … SELECT, query. */
@Tag("stores")
class MainJobTest extends DocumentTest {
  @Test
  void connectorDdlRunsUnchanged() {
    stage("b,2", "a,1", "c,");
    hive.run(
        "CREATE TABLE users (user_id STRING COMMENT 'the key', age INT) ROW FORMAT SERDE"
            + " 'org.apache.hadoop.hive.maprdb.json.serde.MapRDBSerDe' STORED BY"
            + " 'org.apache.hadoop.hive.maprdb.json.MapRDBJsonStorageHandler'"
            + " TBLPROPERTIES(\"maprdb.table.name\" = \"/apps/users\", \"maprdb.column.id\" ="
            + " \"USER_ID\")",
        "INSERT INTO TABLE users SELECT id, n FROM stage");

    assertThat(all("users")).containsExactly("a | 1", "b | 2", "c | NULL");
    assertThat(hive.rows("SELECT COUNT(*), SUM(age) FROM users")).containsExactly("3 | 3");
    assertThat(hive.rows("DESCRIBE users").get(0)).contains("the key");
  }

  @Test
  void propertiesWorkInSerdePropertiesToo() {
    hive.run(
        "CREATE TABLE t (k STRING, n INT)"
            + HANDLER
            + "WITH SERDEPROPERTIES "
            + properties("ojai.table.name=/t", "ojai.column.id=k", "mapping.n=unit ${price},\\\\é"),
        "INSERT INTO t VALUES ('a', 1)",
        "CREATE EXTERNAL TABLE v (id STRING, n INT, m INT)"
            + documents("/t", "mapping.M=Unit ${price},\\\\é"));

    assertThat(all("t")).containsExactly("a | 1");
    assertThat(all("v")).containsExactly("a | NULL | 1");
  }

  @Test
  void hcatalogJsonIsAStage() {
    createTable("t");
    hive.run(
        "CREATE EXTERNAL TABLE stage (`_id` STRING, n INT)"
            + " ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'"
            + file("json/a.json", "{\"_id\":\"a\",\"n\":1}", "{\"_id\":\"b\"}"),
        "INSERT INTO t SELECT `_id`, n FROM stage");

    assertThat(all("t")).containsExactly("a | 1", "b | NULL");
  }

  @Test
  void insertReplacesTheWholeDocumentAndTheLaterRowWins() {
    hive.run(
        "CREATE TABLE wide (id STRING, n INT, note STRING)" + documents("/t"),
        "CREATE EXTERNAL TABLE narrow (id STRING, n INT)" + documents("/t"),
        "INSERT INTO wide VALUES ('a', 1, 'gone'), ('b', 1, 'stays')",
        "INSERT INTO narrow VALUES ('a', 2), ('c', 3), ('a', NULL), ('c', 4)");

    assertThat(all("wide")).containsExactly("a | NULL | NULL", "b | 1 | stays", "c | 4 | NULL");
  }

  @Test
  void overwriteLeavesExactlyTheNewRows() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('a', 1), ('b', 2), ('c', 3)",
        "INSERT OVERWRITE TABLE t SELECT id, n * 10 FROM t WHERE n > 1");
    assertThat(all("t")).containsExactly("b | 20", "c | 30");

    hive.run("INSERT INTO t SELECT * FROM t WHERE n < 0");
    assertThat(all("t")).hasSize(2);

    hive.run("INSERT OVERWRITE TABLE t SELECT * FROM t WHERE n < 0");
    assertThat(all("t")).isEmpty();
    assertThat(hive.rows("SELECT COUNT(*), MAX(n) FROM t")).containsExactly("0 | NULL");

    hive.run(
        "INSERT INTO t VALUES ('d', 4)", "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE false");
    assertThat(all("t")).isEmpty();
  }

  @Test
  void multiInsertGivesEachTableItsOwnRows() {
    stage("a,1", "b,2", "c,2");
    createTable("t");
    hive.run(
        "CREATE TABLE totals (total BIGINT, id STRING)" + documents("/totals"),
        "CREATE TABLE plain (n INT)",
        "CREATE EXTERNAL TABLE same (id STRING, n INT)" + documents("/t"),
        "INSERT INTO totals VALUES (0, 'old')",
        "FROM stage INSERT INTO t SELECT id, n WHERE n = 1"
            + " INSERT OVERWRITE TABLE totals SELECT COUNT(*), concat('n', n) GROUP BY n"
            + " INSERT INTO plain SELECT n"
            + " INSERT INTO same SELECT concat('max', id), MAX(n) WHERE n = 2 GROUP BY id");

    assertThat(all("t")).containsExactly("a | 1", "maxb | 2", "maxc | 2");
    assertThat(all("totals")).containsExactly("1 | n1", "2 | n2");
    assertThat(all("plain")).hasSize(3);
  }

  @Test
  void everyBranchOfAUnionIsWritten() {
    stage("a,1", "b,2");
    createTable("t");

    hive.run(
        "INSERT OVERWRITE TABLE t SELECT id, n FROM stage WHERE n = 1"
            + " UNION ALL SELECT concat(id, '2'), n FROM stage"
            + " UNION ALL SELECT concat('sum', n), SUM(n) FROM stage GROUP BY n");

    assertThat(all("t")).containsExactly("a | 1", "a2 | 1", "b2 | 2", "sum1 | 1", "sum2 | 2");
  }

  @Test
  void joinsWithFilesOtherDocumentsAndItself() {
    stage("a,100", "z,200");
    createTable("t");
    hive.run(
        "CREATE TABLE orders (total DOUBLE, note STRING, buyer STRING, id STRING)"
            + documents("/orders"),
        "INSERT INTO t VALUES ('a', 1), ('b', 2), ('c', 3)",
        "INSERT INTO orders VALUES (2.5, 'x', 'a', 'o1'), (4, 'y', 'a', 'o2'), (1, 'z', 'c',"
            + " 'o3')");

    for (String mapJoin : new String[] {"true", "false"}) {
      hive.run("SET hive.auto.convert.join=" + mapJoin);
      assertThat(
              hive.rows(
                  "SELECT t.n, o.total, s.n FROM t JOIN orders o ON o.buyer = t.id"
                      + " LEFT JOIN stage s ON s.id = t.id"))
          .containsExactlyInAnyOrder("1 | 2.5 | 100", "1 | 4.0 | 100", "3 | 1.0 | NULL");
      assertThat(
              hive.rows(
                  "SELECT a.total, b.note FROM orders a JOIN orders b ON a.buyer = b.buyer"
                      + " WHERE a.id = 'o1' AND b.id = 'o2'"))
          .containsExactly("2.5 | y");
    }
    assertThat(hive.rows("SELECT id FROM t WHERE id NOT IN (SELECT buyer FROM orders)"))
        .containsExactly("b");
    assertThat(hive.rows("SELECT note FROM orders WHERE total > 3 UNION ALL SELECT id FROM t"))
        .containsExactlyInAnyOrder("y", "a", "b", "c");
  }

  @Test
  void countIsNeverTakenFromStatistics() {
    createTable("t");
    hive.run(
        "CREATE EXTERNAL TABLE other (id STRING, n INT)" + documents("/t"),
        "INSERT OVERWRITE TABLE t VALUES ('a', 1), ('a', 2), ('b', 1)",
        "INSERT INTO other VALUES ('c', 9), ('d', 9), ('e', 9)");

    assertThat(hive.rows("SELECT COUNT(*), MAX(n) FROM t")).containsExactly("5 | 9");
  }
}
