package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Another program writes a MongoDB collection between a statement's scan and its commit. */
@Tag("stores")
@Tag("servers")
@EnabledIfSystemProperty(named = "harness.store", matches = "mongodb")
class OtherProgramsTest extends DocumentTest {
  private static final String MERGE =
      "MERGE INTO t USING (SELECT 'a' AS id UNION ALL SELECT 'b') s ON t.id = s.id"
          + " WHEN MATCHED AND t.w = 2 THEN DELETE WHEN MATCHED THEN UPDATE SET v = pause(t.v) + 1";

  @BeforeEach
  void fill() throws Exception {
    onServer(
        "{insert: 't', documents: [{_id: 'a', v: 1, w: 1, other: 0, hits: 0, s: {x: 1, hits: 0}},"
            + " {_id: 'b', v: 1, w: 2}]}");
    hive.run(
        "CREATE EXTERNAL TABLE t (v INT, id STRING, w INT, other INT, s STRUCT<x:INT>)"
            + documents("/t"),
        "CREATE EXTERNAL TABLE hidden (id STRING, hits INT, s STRUCT<hits:INT>)" + documents("/t"));
  }

  @Tag("hive4")
  @ParameterizedTest
  @ValueSource(
      strings = {"UPDATE t SET v = pause(v) + 1, s = named_struct('x', s.x) WHERE w = 1", MERGE})
  void whatAStatementDidNotReadIsKept(String statement) throws Exception {
    try (Pause slow = Pause.during(hive, statement)) {
      update("{$inc: {hits: 1, other: 1, 's.hits': 1}}");
      slow.resume().finish();
    }

    assertThat(hive.rows("SELECT v, other FROM t WHERE id = 'a'")).containsExactly("2 | 1");
    assertThat(hive.rows("SELECT hits, s.hits FROM hidden WHERE id = 'a'"))
        .containsExactly("1 | 1");
    assertThat(all("t")).hasSize(statement.equals(MERGE) ? 1 : 2);
  }

  @Tag("hive4")
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "UPDATE t SET v = pause(v) + 1 WHERE id = 'a'; v; 11 | 1",
        "UPDATE t SET v = pause(v) + 1 WHERE w = 1; w; 1 | 11",
        "DELETE FROM t WHERE pause(w) = 1; w; 1 | 11",
        MERGE + "; v; 11 | 1"
      })
  void aChangeToWhatAStatementReadFailsIt(String statement, String field, String left)
      throws Exception {
    try (Pause slow = Pause.during(hive, statement)) {
      update("{$inc: {" + field + ": 10}}");
      assertThat(slow.resume().failure()).contains("changed the document \"a\"", "run it again");
    }

    assertThat(hive.rows("SELECT v, w FROM t")).containsExactly(left, "1 | 2");
  }

  @ParameterizedTest
  @CsvSource({"merge, 12", "delete, 0"})
  void anInsertThatSelectsFromItsTableDependsOnWhatItRead(String mode, String sum)
      throws Exception {
    hive.run(
        "CREATE EXTERNAL TABLE m (id STRING, v INT)" + documents("/t", "ojai.write.mode=" + mode));
    String statement = "INSERT INTO m SELECT id, v + 1 FROM t WHERE id = 'a' AND pause(v) > 0";

    try (Pause slow = Pause.during(hive, statement)) {
      update("{$inc: {v: 10}}");
      assertThat(slow.resume().failure()).contains("changed the document \"a\"", "run it again");
    }
    hive.run("DROP TEMPORARY FUNCTION pause");
    try (Pause slow = Pause.during(hive, statement)) {
      update("{$inc: {other: 1}}");
      slow.resume().finish();
    }

    assertThat(hive.rows("SELECT coalesce(sum(v * other), 0) FROM t WHERE id = 'a'"))
        .containsExactly(sum);
  }

  @Tag("hive4")
  @ParameterizedTest
  @ValueSource(strings = {"cold", "hidden WHERE pause(hits) = 0"})
  void aConditionInAViewOrAnotherTableIsCheckedToo(String source) throws Exception {
    hive.run("CREATE VIEW cold AS SELECT id FROM t WHERE other = 0");
    String statement = "DELETE FROM t WHERE id IN (SELECT pause(id) FROM " + source + ")";

    try (Pause slow = Pause.during(hive, statement)) {
      update("{$inc: {hits: 1, other: 1}}");
      assertThat(slow.resume().failure()).contains("changed the document \"a\"");
    }
    assertThat(all("t")).hasSize(2);
  }

  @Tag("hive4")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET v = 7 WHERE id = 'a'",
        "MERGE INTO t USING (SELECT 'a' id, 7 v) n ON t.id = n.id WHEN MATCHED THEN UPDATE SET v ="
            + " n.v"
      })
  void aValueThatDoesNotConvertCanBeCorrected(String statement) throws Exception {
    update("{$set: {v: 'n/a'}}");

    hive.run(statement);

    assertThat(hive.rows("SELECT v FROM t WHERE id = 'a'")).containsExactly("7");
  }

  @Tag("hive4")
  @Test
  void aValueOfAnyTypeThatStaysIsNoConflict() throws Exception {
    update(
        "{$set: {d: -0.0, f: 0.1, n: {$numberDecimal: '1.50'}, c: 'x', ts: {$date:"
            + " '1500-01-02T03:04:05.678Z'}, bin: {$binary: {base64: '/w==', subType: '00'}}, m:"
            + " {z: [1, null], a: []}, bad: 'x'}}");
    hive.run(
        "CREATE EXTERNAL TABLE wide (id STRING, v INT, d DOUBLE, f FLOAT, n DECIMAL(9,3), c"
            + " CHAR(3), ts TIMESTAMP, bin BINARY, m MAP<STRING,ARRAY<INT>>, absent STRUCT<x:INT>,"
            + " bad INT)"
            + documents("/t", "ojai.on.error=null"));
    String all =
        " d = 0 AND f > 0 AND n = 1.5 AND c = 'x' AND ts IS NOT NULL AND length(bin) = 1 AND"
            + " size(m) = 2 AND absent IS NULL AND bad IS NULL";

    hive.run(
        "UPDATE wide SET v = v + 1 WHERE" + all,
        "MERGE INTO wide USING (SELECT 'a' AS k) s ON id = k WHEN MATCHED AND"
            + all
            + " THEN UPDATE SET v = v + 1",
        "DELETE FROM wide WHERE v = 3 AND" + all);

    assertThat(hive.rows("SELECT id FROM t")).containsExactly("b");
  }

  @Test
  void anIndexServesOnceTheTableSpellsTheKeyAsTheOtherProgramDoes() throws Exception {
    update("{$set: {'s.zipCode': 7}}");
    String create = "CREATE EXTERNAL TABLE u (id STRING, s STRUCT<zipCode:INT>)";

    refuses(create + documents("/t", "ojai.indexes=s.zipCode"), "spell s.zipcode as s.zipCode");
    hive.run(create + documents("/t", "ojai.indexes=s.zipCode", "mapping.zipcode=zipCode"));

    assertThat(hive.rows("SELECT id FROM u WHERE s.zipcode IN (7, 8)")).containsExactly("a");
    assertThat(
            onServer(
                "{aggregate: 't', cursor: {}, pipeline: [{$indexStats: {}},"
                    + " {$match: {'accesses.ops': {$gt: 0}}}, {$project: {name: 1}}]}"))
        .contains("hive_ojai.s.zipCode");
  }

  private void update(String change) throws Exception {
    onServer("{update: 't', updates: [{q: {_id: 'a'}, u: " + change + "}]}");
  }

  /** Runs a command through the plain driver, which only the add-on's JAR has. */
  private String onServer(String json) throws Exception {
    URL inside =
        new URL("jar:" + Store.MONGODB.jars().get(1).toUri() + "!/io/hiveojai/add-on/mongodb/");
    ClassLoader driver = new URLClassLoader(new URL[] {inside}, getClass().getClassLoader());
    String uri = hive.storeUri();
    Object command =
        driver.loadClass("org.bson.Document").getMethod("parse", String.class).invoke(null, json);
    try (AutoCloseable client =
        (AutoCloseable)
            driver
                .loadClass("com.mongodb.client.MongoClients")
                .getMethod("create", String.class)
                .invoke(null, uri)) {
      Object database =
          client
              .getClass()
              .getMethod("getDatabase", String.class)
              .invoke(client, uri.substring(uri.lastIndexOf('/') + 1));
      Object reply =
          database
              .getClass()
              .getMethod("runCommand", driver.loadClass("org.bson.conversions.Bson"))
              .invoke(database, command);
      assertThat(reply.toString()).doesNotContain("writeErrors").doesNotContain("n=0");
      return reply.toString();
    }
  }
}
