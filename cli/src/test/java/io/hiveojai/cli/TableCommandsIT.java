package io.hiveojai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.cli.HiveOjai.Outcome;
import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import io.hiveojai.driver.tree.ValueTrees;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;

class TableCommandsIT {
  @TempDir Path folder;

  private HiveOjai command;

  @BeforeEach
  void enterFolder() {
    command = HiveOjai.in(folder);
  }

  @Test
  void anyDocumentOfTheDriversSurvivesExportAndImport() throws Exception {
    Connection connection = DriverManager.getConnection("ojai:hive-ojai:file:" + folder + "/store");
    DocumentStore table =
        connection.createStore("/a", connection.newDocument().set("ojai.buffer-writes", true));
    List<Object> documents = new ArrayList<>();
    for (int seed = 0; seed < 20; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      Map<String, Shape> fields = random.fields();
      for (int i = 0; i < 20; i++) {
        Document document =
            OjaiValues.toDocument(
                ValueTrees.decode(
                    io.hiveojai.document.Trees.encode(random.document(fields)).toArray()));
        table.insert(document.setId("k" + (1000 + documents.size())));
        documents.add(OjaiValues.toTree(document));
      }
    }
    table.close();

    String exported = succeed("export --store store --table /a").out();
    assertThat(command.runWithInput(exported, "import - --store store --table /b".split(" ")).err())
        .isEqualTo("Imported 400 records as 400 documents into /b.\n");

    assertThat(connection.getStore("/b").find())
        .map(OjaiValues::toTree)
        .containsExactlyElementsOf(documents);
  }

  @Test
  @Tag("full")
  void partitionedEnvelopesAreStagedInPlaceAndImported() throws Exception {
    for (String partition : List.of("Day=1/at=10%3A30", "Day=2/at=noon")) {
      Path file = Files.createDirectories(folder.resolve("in/" + partition)).resolve("part");
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        out.write("{\"data\":[{\"n\":1,\"day\":\"Mon\"}]}".getBytes(UTF_8));
      }
    }

    String script = succeed("schema in --stage").out() + "SELECT * FROM `in` ORDER BY `day`;";
    assertThat(command.runWithInput(script, "sql", "--format", "tsv").out())
        .isEqualTo("1\tMon\t1\t10:30\n1\tMon\t2\tnoon\n");
    assertThat(command.run("import in --table /t --id n".split(" ")).err())
        .endsWith("it has no n. If the rows are inside it, give --records data.\n");
    succeed("import in --table /t --records data --id at");
    assertThat(succeed("export --table /t --plain").out().lines())
        .containsExactly(
            "{\"_id\":\"10:30\",\"n\":1,\"day\":\"Mon\"}",
            "{\"_id\":\"noon\",\"n\":1,\"day\":\"Mon\"}");
  }

  @Test
  void foldersAndGlobsLoadAndHistoryUndoesThem() throws Exception {
    Files.createDirectories(folder.resolve("in/deep"));
    Files.writeString(folder.resolve("in/_SUCCESS"), "no data");
    Files.writeString(folder.resolve("in/a: b.json"), "{\"Code\":\"x\",\"n\":1}");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("in/deep/b.tsv.gz")))) {
      out.write("code\tn\ny\t2\nx\t3\n".getBytes(UTF_8));
    }
    Files.writeString(folder.resolve("late.csv"), "code,n\nx,4\n,5\n");

    succeed("import in --table /t --id code");
    Outcome failed = command.run("import la*.csv --table /t --id code".split(" "));
    Outcome skipped =
        succeed("import file:" + folder + "/late.csv --table /t --id code --skip-bad");

    assertThat(failed)
        .isEqualTo(
            new Outcome(
                1, "", "Error: Cannot read " + folder + "/late.csv, line 3: it has no code.\n"));
    assertThat(
            folder.resolve(
                skipped.err().replaceFirst("(?s).*Skipped 1 bad record: see ", "").strip()))
        .content()
        .contains("\"line\":3", "\"record\":\",5\"");
    assertThat(succeed("history --table /t").out()).matches("2\t.*\twrite\n1\t.*\twrite\n");
    assertThat(succeed("compact --table /t").err()).startsWith("Compacted");
    assertThat(succeed("get --table /t x").out())
        .isEqualTo("{\"_id\":\"x\",\"n\":{\"$numberLong\":4}}\n");
    assertThat(succeed("restore --table /t 3").err()).isEqualTo("Restored version 3 of /t.\n");
    assertThat(succeed("restore --table /t 1").err())
        .endsWith(" Restore version 4 to undo that.\n");
    assertThat(succeed("export --table /t --plain").out())
        .isEqualTo("{\"_id\":\"x\",\"n\":3}\n{\"_id\":\"y\",\"n\":2}\n");
    assertThat(succeed("tables").out()).isEqualTo("/t\n");
    assertThat(command.run("get --table /t z".split(" ")))
        .isEqualTo(new Outcome(1, "", "Error: Cannot find the document \"z\" in /t.\n"));
  }

  @Test
  void anImportSaysWhatBecameOfItsRecords() throws Exception {
    Files.writeString(folder.resolve("a.csv"), "_id;who;n\n1;Ada;1.200\n2;Bo;7\n1;Cy;3\n");
    Files.writeString(folder.resolve("none.json"), "{\"x\":1}");

    Outcome none = command.run("import none.json --table /none --skip-bad".split(" "));

    assertThat(succeed("import a.csv --table /t").err().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Imported 3 records as 2 documents into /t."),
            line -> assertThat(line).isEqualTo("Columns that stayed text: who, n."),
            line -> assertThat(line).contains("a.csv, line 2 has \"1.200\"", "--decimal-mark"));
    assertThat(none.status()).isEqualTo(1);
    assertThat(none.err()).contains("every record is bad", "none.json, line 1: it has no _id");
    assertThat(succeed("tables").out()).isEqualTo("/t\n");
  }

  @Test
  void racingImportersLoseNothingAndKilledOnesLeaveAllOrNone() throws Exception {
    int rows = 30_000;
    List<Process> importers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      String name = "f" + i;
      Files.write(
          folder.resolve(name),
          IntStream.range(0, rows)
              .mapToObj(n -> "{\"_id\":\"" + Integer.reverse(n) + name + "\"}")
              .toList());
    }
    for (int i = 0; i < 3; i++) {
      importers.add(command.command("import", "f" + i, "--table", "/t").start());
    }
    for (Process importer : importers) {
      assertThat(HiveOjai.exitStatus(importer)).isZero();
    }
    long start = System.nanoTime();
    succeed("import f3 --table /t");
    long nanos = System.nanoTime() - start;
    for (int i = 4; i < 8; i++) {
      Process importer = command.command("import", "f" + i, "--table", "/t").start();
      importer.waitFor(nanos * (i + 1) / 9, TimeUnit.NANOSECONDS);
      importer.destroyForcibly().waitFor();
    }

    Map<String, Long> counts =
        succeed("export --table /t")
            .out()
            .lines()
            .collect(
                Collectors.groupingBy(
                    line -> line.replaceAll(".*(f\\d).*", "$1"), Collectors.counting()));
    assertThat(counts)
        .containsKeys("f0", "f1", "f2", "f3")
        .allSatisfy((file, count) -> assertThat(count).isEqualTo(rows));

    Process reader = command.command("export", "--table", "/t").start();
    reader.getInputStream().close();
    assertThat(HiveOjai.exitStatus(reader)).isEqualTo(141);
    assertThat(reader.getErrorStream()).isEmpty();
  }

  @Test
  void aStoppedImportLeavesNothing() throws Exception {
    Process importer = command.command("import - --table /t".split(" ")).start();
    // Far more than the pipe holds, so the import is under way when this returns.
    importer.getOutputStream().write("{\"_id\":\"a\"}\n".repeat(200_000).getBytes(UTF_8));

    importer.toHandle().destroy();

    assertThat(HiveOjai.exitStatus(importer)).isEqualTo(143);
    assertThat(importer.getErrorStream())
        .asString(UTF_8)
        .isEqualTo("\nStopped. Nothing was imported.\n");
    assertThat(succeed("tables").out()).isEmpty();
  }

  @Test
  void inferredDdlRunsAndHiveAndTheDriverReadEachOther() throws Exception {
    String json =
        """
        {"_id":"a","select":1,"Name":"N","name":"n","it's ${x};--":1,"a.b`":[1,2.5],"":"e","mixed":1,"deep":{"odd key":{"Order":true}}}
        {"_id":"b","mixed":{"k":1},"b":{"$numberByte":1},"s":{"$numberShort":2},"f":{"$numberFloat":1.5},"d":{"$decimal":"1.50"},\
        "day":{"$dateDay":"2024-02-29"},"t":{"$time":"01:02:03"},"at":{"$date":"2024-03-09T08:00:00.5Z"},"i":{"$interval":9},"raw":{"$binary":"YWJj"}}
        """;
    Files.writeString(folder.resolve("Odd ['; Ones.json"), json);
    Files.writeString(
        folder.resolve("ev.json"),
        """
        {"_id":"a","v":9.5,"seen":"2027-01-01T23:00:00Z","ship":{"zipCode":"1"}}
        {"_id":"b","v":10.25,"seen":"2027-01-01"}
        {"_id":"c","v":0.10000000000000001,"seen":"2027-01-02T01:30:00+02:00"}
        """);
    succeed("import ev.json --table /ev");
    Outcome stage = command.run("schema", "Odd ['; Ones.json", "--stage");
    command.run("import", "Odd ['; Ones.json", "--table", "/docs");
    String first =
        "a\t1\tN\tn\t1\t[1.0,2.5]\te\t1\t{\"odd key\":{\"order\":true}}"
            + "\tNULL".repeat(9)
            + "\n";
    String second =
        "b"
            + "\tNULL".repeat(6)
            + "\t{\"k\":1}\tNULL\t1\t2\t1.5\t1.50\t2024-02-29\t01:02:03\t2024-03-09 08:00:00.5\t9"
            + "\tabc\n";

    Outcome run =
        command.runWithInput(
            stage.out()
                + succeed("schema --table /docs").out()
                + succeed("schema --table /ev").out()
                + "SELECT CAST(max(v) AS DOUBLE), max(seen) FROM ev;"
                + "INSERT INTO ev SELECT 'd', v, seen, ship FROM ev WHERE `_id` = 'a';"
                + "SELECT * FROM odd_ones; SELECT * FROM docs; UPDATE docs SET s = 3 WHERE `_id` ="
                + " 'b';",
            "sql",
            "--format",
            "tsv");

    assertThat(stage.err())
        .contains("The field \"mixed\" is declared as STRING: it has mixed types (1 LONG, 1 MAP).");
    assertThat(run)
        .isEqualTo(
            new Outcome(0, "10.25\t2027-01-01 23:30:00.0\n" + (first + second).repeat(2), ""));
    assertThat(succeed("get --table /ev d --plain").out()).contains("{\"zipCode\":\"1\"}");
    Document written =
        DriverManager.getConnection(
                "ojai:hive-ojai:file:" + folder + "/hive-ojai-data/warehouse/ojai.tables")
            .getStore("/docs")
            .findById("b");
    assertThat(OjaiValues.toTree(written))
        .isEqualTo(TreeJson.parse(json.lines().toList().get(1).replace("Short\":2", "Short\":3")));
  }

  @Test
  @Tag("full")
  void hiveAndTheCommandWorkOnAnyOjaiDriver() throws Exception {
    String store = "ojai:hive-ojai:file:" + folder + "/store";
    String script =
        """
        CREATE TABLE t (id STRING, n INT, at TIMESTAMP) HANDLER('ojai.table.name'='/t', 'ojai.column.id'='id');
        INSERT INTO t (id, n) VALUES ('a', 1), ('b', 2), ('c', 3), ('c', 4);
        INSERT OVERWRITE TABLE t SELECT concat(id, if(n = 1, 'a', '')), n, at FROM t;
        INSERT INTO t VALUES ('x', 0, NULL), ('y', 0, '2024-03-09 08:00:00.0000001');
        UPDATE t SET n = n * 10 WHERE id LIKE 'a%';
        DELETE FROM t WHERE id = 'b';
        CREATE TABLE u HANDLER('ojai.table.name'='/u', 'ojai.column.id'='id') AS SELECT binary(id) id, n FROM t;
        SELECT sum(n) FROM u;
        SELECT * FROM t FOR SYSTEM_VERSION AS OF 1;
        DROP TABLE u;
        """
            .replace("HANDLER", "STORED BY 'io.hiveojai.DocumentStorageHandler' TBLPROPERTIES ");

    Outcome run =
        command.runWithInput(script, "sql", "--force", "--format", "tsv", "--store", store);
    command.runWithInput("_id,n\nd,5\n", "import", "-", "--table", "/t", "--store", store);

    assertThat(run.out()).isEqualTo("14\n");
    assertThat(run.err().lines())
        .satisfiesExactly(
            error ->
                assertThat(error)
                    .contains(
                        "stdin:4", "at of document \"y\" holds a time finer than a millisecond"),
            error -> assertThat(error).contains("stdin:9", "keeps no history"));
    assertThat(succeed("export --plain --table /t --store store").out())
        .isEqualTo("{\"_id\":\"aa\",\"n\":10}\n{\"_id\":\"c\",\"n\":4}\n{\"_id\":\"d\",\"n\":5}\n");
    assertThat(succeed("tables --store store").out()).isEqualTo("/t\n");
  }

  @Test
  void importAddsIndexesAndDescribeShowsThem() throws Exception {
    Files.writeString(folder.resolve("a.json"), "{\"_id\":\"a\",\"n\":1}\n{\"_id\":\"b\"}");

    succeed("import a.json --table /t --indexes n");
    succeed("import a.json --table /t --indexes home.city");
    Outcome refused = command.run("import a.json --table /t --indexes tags[0]".split(" "));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("'--indexes'", "leads into an array");
    assertThat(succeed("describe --table /t").out())
        .startsWith("documents\t2\nfiles\t")
        .contains("\nindexes\tn, home.city\ncompaction\t");
  }

  @Test
  void tooLittleMemoryIsReportedAndImportsNothing() throws Exception {
    String record = "{\"_id\":\"a\",\"v\":\"" + "x".repeat(30 << 20) + "\"}";

    Outcome outcome =
        command
            .with("HIVE_OJAI_JAVA_OPTS", "-Xmx48m")
            .runWithInput(record, "import - --table /t".split(" "));

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).contains("Cannot go on in this much memory").doesNotContain("\tat ");
    assertThat(succeed("tables").out()).isEmpty();
  }

  private Outcome succeed(String line) throws Exception {
    Outcome outcome = command.run(line.split(" "));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }
}
