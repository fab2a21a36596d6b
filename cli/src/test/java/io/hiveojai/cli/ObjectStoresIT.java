package io.hiveojai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.cli.HiveOjai.Outcome;
import io.hiveojai.cloud.FakeAzure;
import io.hiveojai.cloud.FakeGcs;
import io.hiveojai.cloud.S3Server;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;

/** The command's own connectors, with the settings of a cluster in {@code $HADOOP_CONF_DIR}. */
@Tag("slow")
class ObjectStoresIT {
  private static final Configuration CONF = new Configuration(false);

  @TempDir static Path folder;
  private static S3Server s3;
  private static FakeGcs gcs;
  private static FakeAzure azure;

  @BeforeAll
  static void startServers() throws IOException {
    s3 = new S3Server(folder.resolve("s3"));
    gcs = new FakeGcs();
    azure = new FakeAzure(Files.createDirectory(folder.resolve("azure")));
    CONF.addResource(S3Server.SITE);
    CONF.set("fs.s3a.endpoint", s3.endpoint());
    // Hive hides the keys that have these usual names from its tasks.
    for (String key : List.of("access.key", "secret.key")) {
      CONF.set("fs.s3a." + key, CONF.get("fs.s3a.bucket.tables." + key));
      CONF.unset("fs.s3a.bucket.tables." + key);
    }
    gcs.settings().forEach(CONF::set);
    azure.settings().forEach(CONF::set);
    CONF.set("fs.defaultFS", S3Server.BUCKET);

    Path settings = Files.createDirectory(folder.resolve("conf"));
    write(CONF, settings.resolve("core-site.xml"));
    Configuration notForTheCommand = new Configuration(false);
    notForTheCommand.set("hive.exec.pre.hooks", "com.example.ClusterHook");
    write(notForTheCommand, settings.resolve("hive-site.xml"));
  }

  @AfterAll
  static void stopServers() throws IOException {
    s3.close();
    gcs.close();
    azure.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {S3Server.BUCKET, FakeGcs.BUCKET, FakeAzure.CONTAINER})
  void theCommandAndTheDriverShareATable(String root) throws Exception {
    org.apache.hadoop.fs.Path input = new org.apache.hadoop.fs.Path(root + "/landing/dt=1/a.json");
    try (OutputStream out = input.getFileSystem(withDefaults()).create(input)) {
      out.write("{\"_id\":\"a\"}".getBytes(StandardCharsets.UTF_8));
    }
    String store = root + "/store";

    Outcome imported = run("import", root + "/landing", "--table", "/t", "--store", store);
    assertThat(imported.status()).as(imported.err()).isZero();
    assertThat(imported.out() + imported.err()).hasLineCount(1);
    org.ojai.Document options = org.ojai.json.Json.newDocument();
    CONF.forEach(setting -> options.set("`" + setting.getKey() + "`", setting.getValue()));
    try (Connection connection = DriverManager.getConnection("ojai:hive-ojai:" + store, options);
        DocumentStore table = connection.getStore("/t")) {
      table.insert("b", connection.newDocument());
    }

    assertThat(run("export", "--table", "/t", "--store", store))
        .isEqualTo(
            new Outcome(
                0, "{\"_id\":\"a\",\"dt\":\"1\"}\n{\"_id\":\"b\"}\n", "Exported 2 documents.\n"));
  }

  @Test
  void sqlTakesTheClustersStorageButNotItsHive() throws Exception {
    // Without the settings, the connectors would look for the real clouds.
    assertThat(run("sql", "-e", "SET fs.s3a.endpoint").out()).contains(s3.endpoint());
    StringBuilder script = new StringBuilder();
    Map<String, String> roots =
        Map.of("s3", S3Server.BUCKET, "gcs", FakeGcs.BUCKET, "azure", FakeAzure.CONTAINER);
    roots.forEach(
        (name, root) ->
            script.append(
                """
                CREATE TABLE %1$s STORED BY 'io.hiveojai.DocumentStorageHandler'
                TBLPROPERTIES ('ojai.store'='%2$s/sql', 'ojai.table.name'='/t', 'ojai.column.id'='id')
                AS SELECT 'a' AS id, 1 AS n;
                UPDATE %1$s SET n = n + 1;
                SELECT n FROM %1$s;
                DROP TABLE %1$s;
                """
                    .formatted(name, root)));

    Outcome outcome = run("sql", "--format", "json", "-e", script.toString());

    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(outcome.out()).isEqualTo("{\"n\":2}\n".repeat(3));
    assertThat(outcome.err()).doesNotContain("INFO");
    assertThat(s3.objectsIn("")).allMatch(key -> key.matches("(landing|landing-times|store)/.*"));
    assertThat(gcs.objectsIn("sql")).isEmpty();
  }

  @Test
  void aGlobMatchesNamesWithColons() throws Exception {
    for (String name : List.of("day 1/10:00.json", "day 1/10:00.csv", "_temporary/a.json")) {
      org.apache.hadoop.fs.Path file =
          new org.apache.hadoop.fs.Path(S3Server.BUCKET + "/landing-times/" + name);
      try (OutputStream out = file.getFileSystem(withDefaults()).create(file)) {
        out.write("{\"_id\":\"a\"}".getBytes(StandardCharsets.UTF_8));
      }
    }

    Outcome outcome = run("import", S3Server.BUCKET + "/landing-times/*/*.json", "--table", "/t");

    assertThat(outcome.err()).isEqualTo("Imported 1 record as 1 document into /t.\n");
  }

  @Test
  void aRefusalNamesItsBucket() throws Exception {
    Outcome outcome = run("tables", "--store", "s3a://no-such-bucket/store");

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).contains("s3a://no-such-bucket/store").hasLineCount(1);
  }

  private static Configuration withDefaults() {
    Configuration conf = new Configuration();
    conf.addResource(CONF);
    return conf;
  }

  private static void write(Configuration settings, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      settings.writeXml(out);
    }
  }

  private static Outcome run(String... arguments) throws Exception {
    return HiveOjai.in(folder)
        .with("HADOOP_CONF_DIR", folder.resolve("conf").toString())
        .with("AWS_EC2_METADATA_DISABLED", "true")
        .run(arguments);
  }
}
