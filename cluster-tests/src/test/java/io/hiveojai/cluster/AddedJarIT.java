package io.hiveojai.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.sql.SetUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Vectorized scans in a HiveServer2 whose sessions have different JARs, or none. */
class AddedJarIT extends OnCluster {
  private static final String JSON_FORMAT =
      " STORED AS INPUTFORMAT 'io.hiveojai.json.JsonInputFormat'"
          + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'";

  /** The JAR of an earlier release if one is given, or else this release's. */
  private static final Path EARLIER =
      Path.of(System.getProperty("harness.earlier.plugin", SetUp.pluginJar().toString()));

  @Test
  void scansAreVectorizedOnTez() throws IOException {
    Client hive = cluster.first.session();

    assertScans(hive, createTables(hive), true);
  }

  @Test
  @Tag("full")
  void scansAreVectorizedOnMapReduce() throws IOException {
    try (Client hive = cluster.first.connect("alice").addPlugin()) {
      List<String> tables = createTables(cluster.first.session());
      hive.run("SET hive.execution.engine=mr");

      assertScans(hive, tables, true);
    }
  }

  @Test
  @Tag("full")
  void sessionsOfTwoReleasesRunSideBySide() throws IOException {
    HiveServer server = cluster.second;
    server.kill();
    try (Client before = server.connect("alice").inLocalMode();
        Client after = server.connect("alice");
        Client upgraded = server.connect("alice").addPlugin().inLocalMode()) {
      before.run("SET ojai.vectorize.added.jar=false", "ADD JAR " + EARLIER);
      List<String> tables = createTables(before);
      assertScans(before, tables, false);
      assertThat(server.ask("VM.class_hierarchy", "io.hiveojai.json.JsonInputFormat"))
          .as("The setting keeps the proxy out of Hive's loader.")
          .containsOnlyOnce("io.hiveojai.json.JsonInputFormat");

      assertScans(upgraded, tables, true);

      before.run("SET ojai.vectorize.added.jar=true");
      assertScans(before, tables, true);
      after.run("ADD JAR " + EARLIER);
      assertScans(after, tables, true);
      assertScans(after.inLocalMode(), createTables(after), true);
    }
  }

  @Test
  @Tag("full")
  void theReloadableAuxPathTakesANewJar(@TempDir Path folder) throws IOException {
    try (Client hive = cluster.first.connect("alice").inLocalMode()) {
      Files.copy(EARLIER, folder.resolve("earlier.jar"));
      hive.run("SET hive.reloadable.aux.jars.path=" + folder, "RELOAD");
      List<String> tables = createTables(hive);

      Files.delete(folder.resolve("earlier.jar"));
      Files.copy(SetUp.pluginJar(), folder.resolve("later.jar"));
      hive.run("RELOAD");

      assertScans(hive, tables, true);
    }
  }

  @Test
  void aSessionWithoutTheJarIsToldSo() throws IOException {
    List<String> tables = createTables(cluster.first.session());
    String mixed = tables.get(1) + "_with_another_serde";
    cluster
        .first
        .session()
        .run("CREATE EXTERNAL TABLE " + mixed + " (n INT)" + JSON_FORMAT + file("1"));

    try (Client hive = cluster.first.connect("alice")) {
      assertThat(hive.failure("SELECT sum(n) FROM " + tables.get(0)))
          .contains("io.hiveojai.DocumentStorageHandler");
      assertThat(hive.failure("SELECT sum(n) FROM " + tables.get(1)))
          .contains("io.hiveojai.json.JsonSerDe");
      assertThat(hive.failure("SELECT * FROM " + mixed)).contains("Run ADD JAR first.");
    }
  }

  /** Returns the names of a document table and a JSON table, in both of which n is 1 and 2. */
  private List<String> createTables(Client hive) throws IOException {
    String documents = hive.newTable();
    String json = documents + "_json";
    hive.run(
        "CREATE EXTERNAL TABLE "
            + json
            + " (id STRING, n INT) ROW FORMAT SERDE 'io.hiveojai.json.JsonSerDe'"
            + JSON_FORMAT
            + file("[{\"id\": \"a\", \"n\": 1}, {\"id\": \"b\", \"n\": 2}]"),
        "INSERT INTO " + documents + " SELECT * FROM " + json);
    return List.of(documents, json);
  }

  /** Reads each table in a task, and also in HiveServer2 itself. */
  private static void assertScans(Client hive, List<String> tables, boolean vectorized) {
    for (String table : tables) {
      String sum = "SELECT sum(n) FROM " + table;
      String plan = String.join("\n", hive.rows("EXPLAIN VECTORIZATION " + sum));

      assertThat(plan.matches("(?s).*Execution mode: vectorized\\s+Map Vectorization:.*"))
          .as(plan)
          .isEqualTo(vectorized);
      assertThat(hive.rows(sum)).containsExactly("3");
      assertThat(hive.all(table)).containsExactly("a 1", "b 2");
    }
  }
}
