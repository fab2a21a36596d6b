package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** Pins what the other tests assume of the harness, with Hive's own tables only. */
class HarnessTest extends OnHive {
  @Test
  void pluginIsOffTheClassPath() {
    assertThatThrownBy(() -> Class.forName("io.hiveojai.DocumentStorageHandler"))
        .isInstanceOf(ClassNotFoundException.class);
    assertThatThrownBy(() -> Class.forName("io.hiveojai.document.Limits"))
        .isInstanceOf(ClassNotFoundException.class);
    assertThat(hive.rows("LIST JARS")).singleElement().asString().endsWith("hive-ojai.jar");
  }

  @RepeatedTest(2)
  void startsClean() {
    assertThat(hive.rows("SHOW TABLES")).isEmpty();
    assertThat(hive.rows("SHOW FUNCTIONS")).doesNotContain("fault");
    assertThat(hive.rows("SET ojai.left.over")).containsExactly("ojai.left.over is undefined");
    assertThat(hive.rows("SET hive.cbo.enable")).containsExactly("hive.cbo.enable=true");
    assertThat(hive.rows("SET ojai.store")).containsExactly("ojai.store=" + hive.store().toUri());

    hive.run("CREATE TABLE t (n INT)", "SET ojai.left.over=1", "SET hive.cbo.enable=false");
    Fault.onCall(hive, 1);
  }

  @Test
  void spellsValuesAlikeEverywhere() {
    // The time does not exist in the JVM's zone.
    assertThat(
            hive.rows(
                "SELECT CAST(NULL AS INT), true, CAST(1.1 AS FLOAT), CAST(1.5 AS DECIMAL(5,2)),"
                    + " unhex('00ff'), DATE '2024-03-10', TIMESTAMP '2024-03-10 02:30:00.5',"
                    + " TIMESTAMP '2024-01-01 00:00:00', named_struct('a', array('é'))"))
        .containsExactly(
            "NULL | true | 1.1 | 1.50 | 00FF | 2024-03-10 | 2024-03-10 02:30:00.5"
                + " | 2024-01-01 00:00:00 | {\"a\":[\"é\"]}");
  }

  @Test
  void insertsAndJoins() throws IOException {
    stageNumbers();
    hive.run(
        "CREATE TABLE names (n INT, name STRING) STORED AS ORC",
        "INSERT INTO names VALUES (1, 'one'), (3, 'three'), (4, 'four')");

    assertThat(hive.rows("SELECT a.n, name FROM numbers a JOIN names b ON a.n = b.n"))
        .containsExactlyInAnyOrder("1 | one", "3 | three");
    assertThat(hive.warehouse().resolve(hive.database() + ".db/names")).isDirectory();
  }

  @Test
  void reportsFailureWhileFetching() throws IOException {
    stageNumbers();
    Fault.onCall(hive, 2);

    assertThat(hive.failure("SELECT fault(n) FROM numbers")).contains(Fault.MESSAGE);
  }

  @Test
  void reportsFailedTaskWithoutRetryingIt() throws IOException {
    stageNumbers();
    hive.run("CREATE TABLE copy (n INT)");
    Fault.onCall(hive, 2);

    assertThat(hive.failure("INSERT INTO copy SELECT fault(n) FROM numbers"))
        .contains(Fault.MESSAGE);
    assertThat(hive.rows("SELECT n FROM copy")).isEmpty();
  }

  @Test
  void retriesFailedTaskOnRequest() throws IOException {
    stageNumbers();
    hive.run("CREATE TABLE copy (n INT)", "SET tez.am.task.max.failed.attempts=2");
    Fault.onCall(hive, 2);
    String insert = "INSERT INTO copy SELECT fault(n) FROM numbers";

    if (hive.engine() == Engine.MR) {
      // Hadoop's local runner has no second attempt, so only the whole statement can run again.
      assertThat(hive.failure(insert)).contains(Fault.MESSAGE);
    }
    hive.run(insert);

    assertThat(Fault.happened()).isTrue();
    assertThat(hive.rows("SELECT n FROM copy")).containsExactly("1", "2", "3");
  }

  @Test
  void sessionsOverlap() throws IOException {
    stageNumbers();
    hive.run("CREATE TABLE copy (n INT)");
    Hive other = hive.newSession();

    try (Pause slow = Pause.during(hive, "INSERT INTO copy SELECT pause(n) FROM numbers")) {
      other.run("INSERT INTO copy VALUES (9)", "CREATE TABLE t (n INT)", "DROP TABLE t");
      assertThat(other.rows("SELECT n FROM copy")).containsExactly("9");
      slow.resume().finish();
    }

    assertThat(other.rows("SELECT n FROM copy")).containsExactlyInAnyOrder("1", "2", "3", "9");
  }

  private void stageNumbers() throws IOException {
    Files.write(
        hive.scratch().resolve("numbers.json"),
        Arrays.asList("{\"n\":1}", "{\"n\":2}", "{\"n\":3}"));
    hive.run(
        "CREATE EXTERNAL TABLE numbers (n INT)"
            + " ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'"
            + (" LOCATION '" + hive.scratch().toUri() + "'"));
  }
}
