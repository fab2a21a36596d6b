package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Queries on messy documents give the same rows however the documents are stored and read. The
 * reference stores each document whole, reads it row by row, and is told no condition.
 */
@Tag("files")
class ShreddingTest extends DocumentTest {
  /** The table of the fixture of format 1. It has three documents, and two buckets. */
  private static final String OF_FORMAT_1 = "/apps/my users";

  private static final String[] QUERIES = {
    "SELECT * FROM %s",
    "SELECT id, home.geo.lat, labels FROM %s WHERE n IN (7, 1500)",
    "SELECT id, items.k, anything FROM %s WHERE home.city = 'c7' OR home.zip = 7",
    "SELECT id, counts, seen FROM %s WHERE rare = 'here' OR home.level IS NOT NULL",
    "SELECT id, word FROM %s WHERE amount > 110 AND price = 1.5 AND n IS NULL"
  };

  @Test
  void shreddingIndexesPushDownAndVectorsChangeNoAnswer() throws IOException {
    copyFixture();
    stageDocuments();
    hive.run(
        "CREATE EXTERNAL TABLE mixed_raw (id STRING, rest STRING)"
            + documents(OF_FORMAT_1, "ojai.column.rest=rest"),
        "SET ojai.compaction.budget=0");
    load("whole", 0);
    load("partly", 9);
    load("shredded", 2048);
    hive.run("INSERT INTO mixed_raw SELECT * FROM stage");
    declare("mixed", OF_FORMAT_1);

    hive.run("SET hive.optimize.ppd.storage=false", "SET hive.fetch.task.conversion=more");
    List<List<String>> expected = answersOf("whole");
    assertThat(expected).noneMatch(List::isEmpty);
    hive.run("SET hive.optimize.ppd.storage=true");
    assertThat(answersOf("shredded").equals(expected)).as("by rows").isTrue();
    hive.run(
        "SET hive.fetch.task.conversion=none",
        "ALTER TABLE shredded SET TBLPROPERTIES ('ojai.indexes'='n, home.city, home.zip, rare')");
    for (String table : Arrays.asList("partly", "shredded", "mixed")) {
      List<List<String>> answers = answersOf(table);
      for (int i = 0; i < QUERIES.length; i++) {
        assertThat(answers.get(i)).as(QUERIES[i], table).hasSameSizeAs(expected.get(i));
        for (int row = 0; row < expected.get(i).size(); row++) {
          assertThat(answers.get(i).get(row))
              .as(QUERIES[i], table)
              .isEqualTo(expected.get(i).get(row));
        }
      }
    }
  }

  @Test
  void aValueThatDoesNotFitIsNamedWhereverItIsStored() {
    hive.run(
        "CREATE TABLE raw (id STRING, rest STRING)" + documents("/t", "ojai.column.rest=rest"),
        "INSERT INTO raw VALUES ('a', '{\"home\":{\"zips\":[1]}}'),"
            + " ('b', '{\"home\":{\"zips\":[2,3000000000]}}')",
        "CREATE EXTERNAL TABLE t (id STRING, home STRUCT<zips:ARRAY<INT>>)" + documents("/t"));

    refuses("SELECT MAX(home.zips[0]) FROM t", "home.zips[1] of document \"b\": 3000000000");
    hive.run("SET ojai.shredded.paths=many");
    refuses("INSERT INTO raw VALUES ('c', '{}')", "ojai.shredded.paths=many: give a number");
  }

  /** More than two blocks of documents. */
  private void stageDocuments() {
    MessyDocuments documents = new MessyDocuments(Long.getLong("test.seed", 0));
    String[] lines = new String[9000];
    Arrays.setAll(lines, number -> "k" + number + "\t" + documents.next());
    hive.run(
        "CREATE EXTERNAL TABLE stage (id STRING, rest STRING)"
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'"
            + file("stage/documents.tsv", lines));
  }

  /** Gives a new table the fixture's documents and the staged ones. */
  private void load(String table, int shreddedPaths) {
    hive.run(
        "SET ojai.shredded.paths=" + shreddedPaths,
        "CREATE TABLE "
            + table
            + "_raw (id STRING, rest STRING)"
            + documents("/" + table, "ojai.column.rest=rest"),
        "INSERT INTO " + table + "_raw SELECT * FROM stage UNION ALL SELECT * FROM mixed_raw");
    declare(table, "/" + table);
  }

  private void declare(String table, String path) {
    hive.run(
        "CREATE EXTERNAL TABLE "
            + table
            + " ("
            + MessyDocuments.COLUMNS
            + ")"
            + documents(path, "ojai.on.error=null"));
  }

  private List<List<String>> answersOf(String table) {
    return Stream.of(QUERIES)
        .map(
            query ->
                hive.rows(String.format(query, table)).stream()
                    .sorted()
                    .collect(Collectors.toList()))
        .collect(Collectors.toList());
  }

  private void copyFixture() throws IOException {
    Path fixture = SetUp.pluginJar().resolve("../../../stores/files/src/test/format-1").normalize();
    try (Stream<Path> files = Files.walk(fixture)) {
      for (Path file : files.filter(Files::isRegularFile).collect(Collectors.toList())) {
        Path copy = hive.store().resolve(fixture.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
