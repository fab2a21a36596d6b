package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** JsonInputFormat in Hive's jobs: in batches, and in the set-up auxlib row by row. */
@Tag("auxlib")
class JsonFilesTest extends DocumentTest {
  private static final String[] DIRTY = {
    "{\"k\":\"a\",\"n\":1}",
    "{\"k\":\"b\",\"n\":\"many\"}",
    "{\"k\":\"cut of",
    "{\"k\":\"d\",\"n\":4}"
  };

  @Test
  void theRowsOfAnEnvelopeAreReadWithAndWithoutAJob() {
    hive.run(
        "CREATE EXTERNAL TABLE t (`_key` STRING, v DOUBLE)"
            + (JSON + JSON_FILES)
            + file("t/a", "{\"r\":[{\"v\":1}]}", "{\"r\":{\"k\":{\"v\":-Infinity}}}")
            + "TBLPROPERTIES ('ojai.records'='r')");

    assertThat(hive.rows("SELECT * FROM t")).containsExactly("NULL | 1.0", "k | -Infinity");
    assertThat(hive.rows("SELECT COUNT(*), MAX(`_key`), MIN(v) FROM t"))
        .containsExactly("2 | k | -Infinity");
    refuses("INSERT INTO t VALUES ('a', 1)", "Write to a table without 'ojai.records'");
    refuses(
        "CREATE TABLE u (n INT)" + JSON + "TBLPROPERTIES ('ojai.records'='r')",
        "a SerDe alone cannot");
  }

  @Test
  void timesKeepTheirNanosecondsBeforeAndAfter1970() {
    hive.run(
        "CREATE EXTERNAL TABLE t (n INT, seen TIMESTAMP)"
            + (JSON + JSON_FILES)
            + file(
                "t/a",
                "{\"n\":1,\"seen\":\"1969-12-31T23:59:58.000000001Z\"}",
                "{\"n\":2}",
                "{\"n\":3,\"seen\":\"2027-01-02T03:04:05.123456789+01:00\"}",
                "{\"n\":4,\"seen\":\"1901-02-03 04:05:06.5\"}"));

    assertThat(hive.rows("SELECT n, MAX(seen) FROM t GROUP BY n ORDER BY n"))
        .containsExactly(
            "1 | 1969-12-31 23:59:58.000000001",
            "2 | NULL",
            "3 | 2027-01-02 02:04:05.123456789",
            "4 | 1901-02-03 04:05:06.5");
  }

  @Test
  void theErrorColumnListsBadRecordsInOlderPartitionsToo() {
    hive.run(
        "CREATE EXTERNAL TABLE t (k STRING, n INT) PARTITIONED BY (p INT)" + JSON + JSON_FILES,
        "ALTER TABLE t ADD PARTITION (p=1)" + file("p/a.json", DIRTY),
        "ALTER TABLE t ADD COLUMNS (bad STRUCT<file:STRING, line:BIGINT, cause:STRING>)",
        "ALTER TABLE t SET TBLPROPERTIES ('ojai.on.error'='null', 'ojai.column.error'='bad')");
    String query =
        "SELECT k, bad.line, bad.file LIKE '%/p/a.json', bad.cause LIKE 'n: %INT' FROM t WHERE"
            + " bad.line IS NOT NULL";

    for (String job : Arrays.asList("", " ORDER BY k DESC NULLS LAST")) {
      assertThat(hive.rows(query + job))
          .containsExactly("b | 2 | true | true", "NULL | 3 | true | false");
    }
    assertThat(hive.rows("SELECT COUNT(*) FROM t WHERE bad.cause IS NULL")).containsExactly("2");
    // Hive 3's optimizer takes any struct for one that is never NULL (HIVE-21778).
    hive.run("SET hive.cbo.enable=" + (hive.majorVersion() > 3));
    assertThat(hive.rows("SELECT COUNT(*) FROM t WHERE bad IS NULL")).containsExactly("2");
  }

  @Test
  void aQueryGetsTheStructMembersThatItUses() {
    String location =
        file(
            "t/a.json",
            "{\"k\":1,\"s\":{\"a\":1,\"b\":\"x\",\"in\":{\"c\":2,\"d\":[3]}}}",
            "{\"k\":2,\"s\":null}",
            "{\"k\":3,\"s\":{\"a\":5,\"b\":\"y\"}}");
    for (String format : Arrays.asList(JSON_FILES, "")) {
      hive.run(
          "DROP TABLE IF EXISTS t",
          "CREATE EXTERNAL TABLE t (k INT, s STRUCT<a:INT, b:STRING, `in`:STRUCT<c:INT,"
              + " d:ARRAY<INT>>>)"
              + (JSON + format + location));

      assertThat(hive.rows("SELECT SUM(s.a), MAX(s.`in`.c) FROM t WHERE upper(s.b) <> 'Z'"))
          .containsExactly("6 | 2");
      assertThat(
              hive.rows(
                  "SELECT MAX(s.b) FROM t UNION ALL SELECT CAST(MAX(s.`in`.d[0]) AS STRING) FROM"
                      + " t"))
          .containsExactlyInAnyOrder("y", "3");
      assertThat(hive.rows("SELECT x.s.a, y.s.b FROM t x JOIN t y ON x.k = y.k - 2"))
          .containsExactly("1 | y");
    }
  }

  @Test
  void anOlderPartitionIsReadWithTheTablesTypes() {
    hive.run(
        "CREATE EXTERNAL TABLE t (d DECIMAL(5,1), z INT) PARTITIONED BY (p INT)"
            + JSON
            + JSON_FILES,
        "ALTER TABLE t ADD PARTITION (p=1)" + file("p/a.json", "{\"d\":1.25,\"z\":\"007\"}"),
        "ALTER TABLE t CHANGE d d DECIMAL(9,2)",
        "ALTER TABLE t CHANGE z z STRING",
        "ALTER TABLE t ADD COLUMNS (added INT)");

    assertThat(hive.rows("SELECT d, z FROM t")).containsExactly("1.25 | 007");
    assertThat(hive.rows("SELECT MAX(d), MAX(z) FROM t")).containsExactly("1.25 | 007");
  }

  @Test
  void anOlderPartitionFollowsColumnsThatWereMovedOrRenamed() {
    hive.run(
        "CREATE EXTERNAL TABLE t (d DECIMAL(5,1), a STRING, b STRING) PARTITIONED BY (p INT)"
            + (JSON + JSON_FILES),
        "ALTER TABLE t ADD PARTITION (p=1)" + file("p/a.json", "{\"d\":1.25,\"a\":1,\"b\":2}"),
        "ALTER TABLE t CHANGE d price DECIMAL(9,2)",
        "ALTER TABLE t CHANGE a a STRING AFTER b");

    assertThat(hive.rows("SELECT price, a, b FROM t")).containsExactly("1.25 | 1 | 2");
    assertThat(hive.rows("SELECT MAX(price), MAX(a), MAX(b) FROM t"))
        .containsExactly("1.25 | 1 | 2");
  }

  @Test
  void aRenamedColumnTakesItsPathWithOneStatement() {
    String path = "SERDEPROPERTIES ('ojai.path.%s'='ship.zone')";
    hive.run(
        "CREATE EXTERNAL TABLE t (area STRING)"
            + (JSON + "WITH " + String.format(path, "area") + JSON_FILES)
            + file("t/a.json", "{\"ship\":{\"zone\":\"n\"}}"),
        "ALTER TABLE t SET " + String.format(path, "region"),
        "ALTER TABLE t CHANGE area region STRING");
    assertThat(hive.rows("SELECT region FROM t")).containsExactly("n");

    // Hive 3 shows the new columns to the SerDe before it stores them, and Hive 4 does not.
    String rename = "ALTER TABLE t CHANGE region place STRING";
    String remedy = String.format(path, "<new name>");
    if (hive.majorVersion() == 3) {
      assertThat(hive.failure(rename)).contains(remedy);
      hive.run("ALTER TABLE t SET " + String.format(path, "place"), rename);
    } else {
      hive.run(rename);
      assertThat(hive.failure("SELECT place FROM t")).contains(remedy);
      hive.run("ALTER TABLE t SET " + String.format(path, "place"));
    }
    assertThat(hive.rows("SELECT place FROM t")).containsExactly("n");
  }

  @Test
  void aRenamedColumnWithoutAPathKeepsItsKeyWithOneStatement() {
    hive.run(
        "CREATE EXTERNAL TABLE t (zone STRING)"
            + JSON
            + JSON_FILES
            + file("t/a.json", "{\"Zone\":\"n\"}"),
        "ALTER TABLE t SET SERDEPROPERTIES ('ojai.path.region'='zone')",
        "ALTER TABLE t CHANGE zone region STRING");

    assertThat(hive.rows("SELECT region FROM t")).containsExactly("n");
  }

  @Test
  void aCountOfHeaderLinesIsRefused() {
    hive.run(
        "CREATE EXTERNAL TABLE t (n INT)"
            + JSON
            + JSON_FILES
            + file("t/a.json", "{}", "{}")
            + "TBLPROPERTIES ('skip.header.line.count'='1')");

    assertThat(hive.failure("SELECT * FROM t")).contains("Set 'skip.header.line.count' to '0'");
  }

  @Test
  void aByteOrderMarkAloneIsAnEmptyFile() throws IOException {
    hive.run("CREATE EXTERNAL TABLE t (n INT)" + JSON + JSON_FILES + file("t/a.json", "{\"n\":1}"));
    Files.write(hive.scratch().resolve("t/b.json"), new byte[] {(byte) 0xFF, (byte) 0xFE});

    assertThat(all("t")).containsExactly("1");
  }

  /** Hive may split a bzip2 file, and its reader comes from Hadoop's own class path. */
  @Test
  void aBzip2FileIsReadWholeOrFails() throws IOException {
    hive.run(
        "CREATE EXTERNAL TABLE t (n INT)" + JSON + JSON_FILES + file("t/empty.json"),
        "SET mapreduce.input.fileinputformat.split.maxsize=300");
    Path file = hive.scratch().resolve("t/a.json.bz2");
    BZip2Codec codec = new BZip2Codec();
    codec.setConf(new Configuration());
    try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
      out.write(String.join("\n", numbers(1, 500, "{\"n\":%d}")).getBytes(StandardCharsets.UTF_8));
    }
    assertThat(hive.rows("SELECT SUM(n) FROM t")).containsExactly("125250");

    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 5));
    assertThat(hive.failure("SELECT SUM(n) FROM t")).contains("Cannot read", "a.json.bz2");
  }

  @Test
  void mixedLayoutsGiveTheSameRowsAtAnySplitSize() {
    file("t/lines.json", numbers(1, 1500, "{\"n\":%d}\r"));
    file(
        "t/pretty.json",
        numbers(1501, 1600, "{\n  \"n\": %d,\n  \"nested\": [\n{\"n\": -1}\n]\n}"));
    file("t/empty.json");
    String array = "[" + String.join(",\n", numbers(1601, 2000, "{\"n\":%d}")) + "]";
    hive.run("CREATE EXTERNAL TABLE t (n INT)" + JSON + JSON_FILES + file("t/array.json", array));
    String totals = "SELECT COUNT(*), SUM(n) FROM t";

    assertThat(all("t")).hasSize(2000);
    assertThat(hive.rows(totals)).containsExactly("2000 | 2001000");
    hive.run(
        "SET mapreduce.input.fileinputformat.split.maxsize=5000",
        "SET mapreduce.job.maps=5",
        "SET fs.local.block.size=5000",
        "SET tez.grouping.min-size=5000",
        "SET tez.grouping.max-size=9000");
    assertThat(hive.rows(totals)).containsExactly("2000 | 2001000");
  }

  @Test
  void partitionsKeepTheirOwnPropertiesAndColumns() {
    hive.run(
        "CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (p STRING)"
            + JSON
            + "WITH SERDEPROPERTIES ('mapping.n'='n')"
            + JSON_FILES,
        "ALTER TABLE t ADD PARTITION (p='old')"
            + file("old/a.json", "[{\"n\":1,\"m\":9},{\"n\":2}]"),
        "ALTER TABLE t ADD COLUMNS (m INT)",
        "ALTER TABLE t SET SERDEPROPERTIES ('mapping.n'='count', 'ojai.on.error'='skip')",
        "ALTER TABLE t ADD PARTITION (p='new')"
            + file("new/a.json", "{\"m\":\"bad\"}{\"count\":30,\"m\":7}{\"count\":40}"));

    assertThat(all("t"))
        .containsExactlyInAnyOrder(
            "1 | NULL | old", "2 | NULL | old", "30 | 7 | new", "40 | NULL | new");
    assertThat(hive.rows("SELECT p, SUM(n), MAX(m), COUNT(*) FROM t GROUP BY p"))
        .containsExactlyInAnyOrder("old | 3 | NULL | 2", "new | 70 | 7 | 2");
  }

  @Test
  void faultsFailReadAsNullOrAreSkipped() {
    String location = file("t/day1.json", DIRTY);
    hive.run("CREATE EXTERNAL TABLE t (k STRING, n INT)" + JSON + JSON_FILES + location);

    assertThat(hive.failure("SELECT SUM(n) FROM t"))
        .contains(".t.n of the record at line 2 (byte 16) of ", "day1.json: \"many\"");
    assertThat(hive.failure("SELECT MAX(k) FROM t")).contains("the record at line 3 (byte 37)");

    hive.run("ALTER TABLE t SET TBLPROPERTIES ('ojai.on.error'='null')");
    assertThat(hive.rows("SELECT COUNT(*), COUNT(k), SUM(n) FROM t")).containsExactly("4 | 3 | 5");

    hive.run("ALTER TABLE t SET TBLPROPERTIES ('ojai.on.error'='skip')");
    assertThat(hive.rows("SELECT k FROM t")).containsExactly("a", "d");
    assertThat(hive.rows("SELECT COUNT(*) FROM t")).containsExactly("2");
  }

  @Test
  void joinsWithItselfAndAnotherJsonTable() {
    hive.run(
        "CREATE EXTERNAL TABLE t (k STRING, n INT, m INT)"
            + (JSON + JSON_FILES)
            + file("t/a.json", "[{\"k\":\"a\",\"n\":1,\"m\":2},{\"k\":\"b\",\"n\":2,\"m\":1}]"),
        "CREATE EXTERNAL TABLE u (name STRING, k STRING)"
            + (JSON + "WITH SERDEPROPERTIES ('ojai.on.error'='skip')" + JSON_FILES)
            + file(
                "u/a.json",
                "{\"k\":\"b\",\"name\":\"Bo\"}",
                "oops",
                "{\"k\":\"a\",\"name\":\"Ada\"}"));

    for (String mapJoin : new String[] {"true", "false"}) {
      hive.run("SET hive.auto.convert.join=" + mapJoin);
      assertThat(hive.rows("SELECT a.k, u.name FROM t a JOIN t b ON a.m = b.n JOIN u ON u.k = b.k"))
          .containsExactlyInAnyOrder("a | Bo", "b | Ada");
    }
  }

  @Test
  void createTableAsSelectWritesEveryTypeAndAJobReadsItBack() {
    Random random =
        new Random(
            Long.getLong("test.seed", 0) + 7L * hive.majorVersion() + hive.engine().ordinal());
    StringJoiner values = new StringJoiner(", ", "SELECT ", "");
    for (int i = 0; i < 60; i++) {
      values.add(RandomType.next(random, i % 3).value() + " AS c" + i);
    }
    hive.run(
        RandomType.KEEP_TYPES,
        "CREATE TABLE t" + JSON + JSON_FILES + "AS " + values,
        "INSERT INTO t SELECT * FROM t");
    List<String> expected = hive.rows(values.toString());

    hive.run("SET hive.fetch.task.conversion=none");
    assertThat(all("t")).containsExactly(expected.get(0), expected.get(0));
  }

  @Test
  void anotherSerDeIsRefused() {
    hive.run("CREATE EXTERNAL TABLE t (s STRING)" + JSON_FILES + file("t/a.json", "{}"));

    assertThat(hive.failure("SELECT * FROM t")).contains("JsonInputFormat needs ROW FORMAT SERDE");
  }

  private static String[] numbers(int first, int last, String format) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> String.format(format, n))
        .toArray(String[]::new);
  }
}
