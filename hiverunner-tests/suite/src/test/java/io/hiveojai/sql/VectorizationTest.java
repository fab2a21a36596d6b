package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hive vectorizes scans whether the JAR comes from ADD JAR or from auxlib. */
@Tag("auxlib")
class VectorizationTest extends DocumentTest {
  private static final String BATCHES = "hive.vectorized.use.vectorized.input.format";
  private static final String MAPRDB = "org.apache.hadoop.hive.maprdb.json.";

  @BeforeEach
  void excludeNoFormat() {
    prepare(hive);
  }

  @Test
  void aDocumentTableIsVectorizedInEverySession() {
    createDocuments();

    assertVectorized(hive, "documents", BATCHES);
    assertVectorized(prepare(hive.newSession()), "documents", BATCHES);
  }

  @Test
  void aTableWithTheNamesOfTheHpeConnectorIsVectorized() {
    hive.run(
        "CREATE TABLE t (id STRING, n INT) STORED BY '"
            + MAPRDB
            + "MapRDBJsonStorageHandler' TBLPROPERTIES "
            + properties("maprdb.table.name=/t", "maprdb.column.id=id"),
        "INSERT INTO t VALUES ('a', 1), ('b', 2)");

    assertVectorized(hive, "t", BATCHES);
  }

  /** CREATE records another name, but a metastore that has come from that connector holds this. */
  @Test
  @Tag("embedded-metastore")
  void theInputFormatOfTheHpeConnectorIsVectorized() throws Exception {
    createDocuments();
    String format = MAPRDB + "input.HiveMapRDBJsonInputFormat";
    IMetaStoreClient metastore = new HiveMetaStoreClient(new HiveConf());
    try {
      Table table = metastore.getTable(hive.database(), "documents");
      table.getSd().setInputFormat(format);
      metastore.alter_table(hive.database(), "documents", table);
    } finally {
      metastore.close();
    }

    assertThat(plan(hive, "documents")).contains("inputFileFormats: " + format);
    assertVectorized(hive, "documents", BATCHES);
  }

  @Test
  void aPartitionedJsonTableIsVectorized() {
    hive.run(
        "CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (p INT)" + JSON + JSON_FILES,
        "ALTER TABLE t ADD PARTITION (p=1)" + file("1/a.json", "[{\"n\": 1}]"),
        "ALTER TABLE t ADD PARTITION (p=2)" + file("2/a.json", "[{\"n\": 2}]"));

    assertVectorized(hive, "t", BATCHES);
  }

  @Test
  void hiveFillsTheVectorsFromTheSerDeOfATextFile() {
    createJson("STORED AS TEXTFILE");

    assertVectorized(hive, "json", "hive.vectorized.use.row.serde.deserialize");
  }

  @Test
  void theSettingTurnsItOffOnlyForAnAddedJarAndOnlyWhileItIsSet() {
    createDocuments();
    createJson(JSON_FILES);
    for (String table : new String[] {"documents", "json"}) {
      hive.run("SET ojai.vectorize.added.jar=false");

      assertThat(plan(hive, table).contains("enabledConditionsMet: " + BATCHES))
          .isEqualTo(SetUp.isAuxlib());
      assertThat(hive.rows(sum(table))).containsExactly("3");

      hive.run("SET ojai.vectorize.added.jar=true");
      assertThat(plan(hive, table)).contains("enabledConditionsMet: " + BATCHES);
    }
  }

  @Test
  void aMisspeltSettingIsRefused() {
    createDocuments();
    hive.run("SET ojai.vectorize.added.jar=flase");

    refuses(
        sum("documents"),
        "Cannot use 'flase' as ojai.vectorize.added.jar. Set it to true or false.");
    refuses("SELECT * FROM documents LIMIT 1", "Cannot use 'flase' as ojai.vectorize.added.jar.");
  }

  @Test
  void aMisspeltSettingCostsNoTableItsColumns() {
    createJson(JSON_FILES);

    hive.run(
        "SET ojai.vectorize.added.jar=flase",
        "ALTER TABLE json ADD COLUMNS (extra INT)",
        "SET ojai.vectorize.added.jar=true");

    assertThat(all("json")).containsExactly("1 | NULL", "2 | NULL");
  }

  private void createDocuments() {
    createTable("documents");
    hive.run("INSERT INTO documents VALUES ('a', 1), ('b', 2)");
  }

  private void createJson(String format) {
    hive.run(
        "CREATE EXTERNAL TABLE json (n INT)"
            + JSON
            + format
            + file("json/a.json", "{\"n\": 1}", "{\"n\": 2}"));
  }

  /** The set-up auxlib excludes the plug-in's formats, so that its other tests read rows. */
  private static Hive prepare(Hive session) {
    session.run("SET hive.vectorized.input.format.excludes=", "SET hive.explain.user=false");
    return session;
  }

  private static void assertVectorized(Hive session, String table, String condition) {
    assertThat(plan(session, table))
        .containsPattern("Execution mode: vectorized\\s+Map Vectorization:")
        .contains("enabledConditionsMet: " + condition);
    assertThat(session.rows(sum(table))).containsExactly("3");
  }

  private static String plan(Hive session, String table) {
    return String.join("\n", session.rows("EXPLAIN VECTORIZATION " + sum(table)));
  }

  private static String sum(String table) {
    return "SELECT SUM(n) FROM " + table;
  }
}
