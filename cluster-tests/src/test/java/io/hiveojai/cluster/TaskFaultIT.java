package io.hiveojai.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each attempt writes other ids, so the rows of two attempts could not pass for those of one. */
@Tag("full")
class TaskFaultIT extends OnCluster {
  @ParameterizedTest
  @CsvSource({"tez, DIES_HALF_WAY", "tez, DIES_AFTER_STAGING", "mr, DIES_AFTER_STAGING"})
  void onlyTheRetryOfADeadTaskCounts(String engine, Attempt.Plan plan) throws IOException {
    Client hive = cluster.first.session();
    String table = hive.newTable();

    hive.run("SET hive.execution.engine=" + engine);
    try {
      hive.run(insert(hive, table, plan));
    } finally {
      hive.run("SET hive.execution.engine=tez");
    }

    assertThat(hive.all(table)).hasSize(Attempt.ROWS).allMatch(row -> row.endsWith(" 1"));
    assertThat(filesOf(table))
        .filteredOn(file -> file.getPath().getName().startsWith("data-"))
        .hasSize(1);
  }

  @Test
  void ofTwoSpeculativeAttemptsThatBothStagedOneCounts() throws Exception {
    try (Client hive = cluster.first.connect("alice").addPlugin()) {
      String table = hive.newTable();
      hive.run(
          "SET tez.am.speculation.enabled=true",
          // Only one fits a node. Tez would wait for ever if the second came on the same one.
          "SET hive.tez.container.size=40960",
          "SET tez.am.legacy.speculative.single.task.vertex.timeout=3000");

      hive.run(insert(hive, table, Attempt.Plan.STALLS_AFTER_STAGING));

      assertThat(hive.all(table)).hasSize(Attempt.ROWS).allMatch(row -> row.endsWith(" 1"));
    }
  }

  @Test
  void anOverwriteWhoseAttemptsAllFailChangesNothing() throws IOException {
    Client hive = cluster.first.session();
    String table = hive.newTable();
    hive.run("INSERT INTO " + table + " VALUES ('kept', 1)");

    assertThat(
            hive.failure(
                insert(hive, table, Attempt.Plan.FAILS_HALF_WAY)
                    .replace("INTO", "OVERWRITE TABLE")))
        .contains("Planned fault");

    assertThat(hive.all(table)).containsExactly("kept 1");
  }

  private String insert(Client hive, String table, Attempt.Plan plan) throws IOException {
    hive.run(
        "CREATE TEMPORARY FUNCTION attempt AS '" + Attempt.class.getName() + "'",
        "CREATE EXTERNAL TABLE "
            + table
            + "_stage (id STRING)"
            + file(IntStream.range(0, Attempt.ROWS).mapToObj(i -> "k" + i).toArray(String[]::new)));
    return """
    INSERT INTO %s SELECT concat(id, '-', n), n
    FROM (SELECT id, attempt(id, '%s') n FROM %1$s_stage) numbered
    """
        .formatted(table, plan);
  }
}
