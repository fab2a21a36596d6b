package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JSON SerDe under plain TEXTFILE, where a line is a row. */
class JsonSerDeTest extends DocumentTest {
  @Test
  void isAStageWithMappedColumns() {
    createTable("t");
    hive.run(
        "CREATE EXTERNAL TABLE stage (id STRING, n INT COMMENT 'kept')"
            + JSON
            + "WITH SERDEPROPERTIES ('mapping.id'='_id')"
            + file("json/a.json", "{\"_id\":\"a\",\"N\":\"1\",\"other\":[{}]}", "{\"_id\":7}"),
        "INSERT INTO t SELECT * FROM stage",
        "ALTER TABLE stage ADD COLUMNS (other STRING)");

    assertThat(all("t")).containsExactly("7 | NULL", "a | 1");
    assertThat(all("stage")).containsExactly("a | 1 | [{}]", "7 | NULL | NULL");
    assertThat(hive.rows("DESCRIBE stage").get(1)).contains("kept");
  }

  @Test
  void aColumnsMappingLeavesAMemberOfThatKeyAlone() {
    hive.run(
        "CREATE TABLE t (name STRING, author STRUCT<name:STRING,title:STRING>)"
            + JSON
            + "WITH SERDEPROPERTIES ('mapping.name'='title')",
        "INSERT INTO t SELECT 'Book', named_struct('name', 'first', 'title', 'Dr')");

    assertThat(hive.rows("SELECT name, author.name, author.title FROM t"))
        .containsExactly("Book | first | Dr");
  }

  @Test
  void patternsComeBeforeAUnitAndTakeNoAbbreviatedZone() {
    String[] values = {
      "20240309",
      "1000",
      "\"9.7.2024 10 UTC\"",
      "\"9.7.2024 10 Europe/London\"",
      "\"9.7.2024 10 GMT+02:00\"",
      "\"9.7.2024 10 BST\"",
      "\"9.7.2024 10 IST\"",
      "\"9.7.2024 10 EST\""
    };
    hive.run(
        "CREATE EXTERNAL TABLE t (v TIMESTAMP)"
            + JSON
            + "WITH SERDEPROPERTIES "
            + properties("timestamp.formats=yyyyMMdd,millis,d.M.yyyy H z", "ojai.on.error=null")
            + file(
                "t/a.json",
                Stream.of(values).map(v -> "{\"v\":" + v + "}").toArray(String[]::new)));

    assertThat(all("t"))
        .containsExactly(
            "2024-03-09 00:00:00",
            "1970-01-01 00:00:01",
            "2024-07-09 10:00:00",
            "2024-07-09 09:00:00",
            "2024-07-09 08:00:00",
            "NULL",
            "NULL",
            "NULL");
  }

  @Test
  void onlyAColumnThatIsReadCanFail() {
    String location =
        file("json/day1.json", "{\"k\":\"a\",\"qty\":1}", "{\"k\":\"b\",\"qty\":\"many\"}");
    hive.run(
        "CREATE EXTERNAL TABLE t (k STRING, qty INT) PARTITIONED BY (p INT)" + JSON,
        "ALTER TABLE t ADD PARTITION (p=1)" + location);

    assertThat(hive.rows("SELECT k FROM t")).containsExactly("a", "b");
    assertThat(hive.failure("SELECT qty FROM t"))
        .contains(".t.qty of the record at line 2 (byte 18) of ", "day1.json", "\"many\"");
    for (String vectorized : new String[] {"true", "false"}) {
      hive.run("SET hive.vectorized.execution.enabled=" + vectorized);
      assertThat(hive.rows("SELECT MAX(k) FROM t")).containsExactly("b");
      assertThat(hive.failure("SELECT SUM(qty) FROM t"))
          .contains(
              "of the record at line 2 (byte 18) of ", "day1.json: \"many\" is not a valid INT");
    }
  }

  @Test
  void aLineThatIsNotOneObjectFailsEvenACount() {
    hive.run("CREATE EXTERNAL TABLE t (n INT)" + JSON + file("json/a.json", "{\"n\":1}{\"n\":2}"));

    assertThat(hive.failure("SELECT COUNT(*) FROM t")).contains("is followed by {\"n\":2}");
  }

  @Test
  void aSequenceFileHoldsARecordInEachValue() {
    hive.run(
        "CREATE TABLE t (n INT, s STRING)" + JSON + "STORED AS SEQUENCEFILE",
        "INSERT INTO t VALUES (1, 'a\\nb')");

    assertThat(hive.rows("SELECT n, length(s) FROM t")).containsExactly("1 | 3");
  }

  @Test
  void aBadPropertyIsRefusedAndLeavesTheTableUsable() {
    assertThat(
            hive.failure("CREATE TABLE t (n INT)" + JSON + "TBLPROPERTIES ('ojai.onerror'='null')"))
        .contains("Did you mean 'ojai.on.error'?");
    assertThat(
            hive.failure(
                "CREATE TABLE t (n INT)" + JSON + "TBLPROPERTIES ('ojai.on.error'='skip')"))
        .contains("JsonInputFormat");
    assertThat(hive.failure("CREATE TABLE t (n UNIONTYPE<INT>)" + JSON)).contains("no OJAI type");
    hive.run("CREATE TABLE t (n INT)" + JSON + "WITH SERDEPROPERTIES ('mapping.n'='N')");

    assertThat(hive.failure("ALTER TABLE t SET TBLPROPERTIES ('ojai.on.error'='never')"))
        .contains("ojai.on.error");
    hive.run("ALTER TABLE t CHANGE n m INT");
    assertThat(all("t")).isEmpty();
    hive.run("DROP TABLE t");

    assertThat(hive.rows("SHOW TABLES")).isEmpty();
  }
}
