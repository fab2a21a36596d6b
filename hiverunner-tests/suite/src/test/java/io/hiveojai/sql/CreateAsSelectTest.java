package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** CREATE TABLE AS SELECT makes a table with all its rows, or nothing. */
@Tag("stores")
class CreateAsSelectTest extends DocumentTest {
  private static final String CREATE = "CREATE TABLE t" + documents("/t") + "AS ";

  @Test
  void theTableHoldsTheRowsAndOwnsThem() throws IOException {
    stage("b,1", "a,2", "b,3");
    List<Path> spooled = spooledFiles();

    hive.run(
        "CREATE TABLE Mixed"
            + documents("/t", "mapping.text=Text")
            + "AS SELECT n, id AS Id, named_struct('ns', array(n)) AS s, space(n * 50000) AS text"
            + " FROM stage",
        "CREATE EXTERNAL TABLE guest (id STRING, n INT)" + documents("/t"));

    assertThat(hive.rows("SELECT id, s, length(text) FROM mixed"))
        .containsExactly("a | {\"ns\":[2]} | 100000", "b | {\"ns\":[3]} | 150000");
    assertThat(spooledFiles()).isSubsetOf(spooled);
    hive.run("INSERT INTO mixed SELECT n + 1, id, s, text FROM mixed WHERE id = 'b'");
    assertThat(all("guest")).containsExactly("a | 2", "b | 4");
    hive.run("DROP TABLE mixed");
    assertThat(filesInStore()).isEmpty();
  }

  @Test
  void everyBranchOfTheQueryArrives() {
    createTable("source");
    hive.run("INSERT INTO source VALUES ('a', 1), ('b', 1)");
    String query =
        "SELECT id, n FROM source UNION ALL SELECT concat(id, id), n + 1 FROM source"
            + " UNION ALL SELECT 'sum', CAST(SUM(n) AS INT) FROM source";

    hive.run(CREATE + query, "SET hive.cbo.enable=false", "SET hive.optimize.union.remove=true");
    hive.run("CREATE TABLE u" + documents("/u") + "AS " + query);

    assertThat(all("t")).containsExactly("a | 1", "aa | 2", "b | 1", "bb | 2", "sum | 2");
    assertThat(all("u")).isEqualTo(all("t"));
  }

  @Test
  void aQueryWithoutRowsMakesAnEmptyTable() {
    stage("a,1");

    hive.run(CREATE + "SELECT * FROM stage WHERE n > 1");

    assertThat(all("t")).isEmpty();
  }

  @Test
  void aFailedQueryLeavesNothingAndCanBeRunAgain() throws IOException {
    stageForTwoTasks();
    Fault.onCall(hive, 4);

    refuses(CREATE + "SELECT id, fault(n) AS n FROM stage", Fault.MESSAGE);
    refuses(CREATE + "SELECT IF(n = 4, NULL, id) AS id FROM stage", "its id column id is NULL");
    assertThat(hive.rows("SHOW TABLES")).containsExactly("stage");
    assertThat(filesInStore()).isEmpty();

    hive.run(CREATE + "SELECT * FROM stage WHERE n > 2");
    assertThat(all("t")).containsExactly("c | 3", "d | 4");
  }

  @Test
  void aFailedLoadLeavesNoDocumentTable() throws IOException {
    stage("a,1", "b,2");
    hive.run("SET hive.vectorized.execution.enabled=false");

    try (Pause slow =
        Pause.during(hive, CREATE + "SELECT id, IF(n = 2, pause(n), n) AS n FROM stage")) {
      for (Path draft : spooledFiles()) {
        Files.createFile(draft.resolveSibling("receipt-" + UUID.randomUUID()));
      }
      assertThat(slow.resume().failure()).contains("EOFException");
    }

    assertThat(hive.rows("SHOW TABLES")).containsExactly("stage");
    assertThat(filesInStore()).isEmpty();
  }

  @Test
  void aRetriedTaskGivesTheExactRows() {
    assertExactRowsDespiteAFault("tez.am.task.max.failed.attempts=2");
  }

  @Test
  void aReExecutedStatementLeavesNothingOfItsFirstRun() {
    assertExactRowsDespiteAFault("reexec.overlay.second.run=true");
  }

  @Test
  void explainChangesNothing() throws IOException {
    stage("a,1");

    hive.run(
        "EXPLAIN " + CREATE + "SELECT * FROM stage",
        "EXPLAIN ANALYZE " + CREATE + "SELECT * FROM stage");

    assertThat(hive.rows("SHOW TABLES")).containsExactly("stage");
    assertThat(filesInStore()).isEmpty();
    createTable("t");
    assertThat(all("t")).isEmpty();
  }

  @Test
  void aBadDefinitionIsRefusedAndLeavesNothing() throws IOException {
    stage("a,1");
    String query = "AS SELECT id, n FROM stage";

    refuses(CREATE + "SELECT 1 AS id", "Declare it as STRING or BINARY");
    refuses(CREATE + "SELECT 'a' AS k", "names the column id");
    refuses("CREATE TABLE t" + documents("/t", "ojai.on.eror=null") + query, "Did you mean");
    refuses("CREATE TEMPORARY TABLE t" + documents("/t") + query, "Leave out TEMPORARY");
    refuses(
        "CREATE EXTERNAL TABLE t" + documents("/t") + query,
        hive.majorVersion() == 3 ? "cannot create external table" : "Leave out EXTERNAL");
    refuses(
        "CREATE TABLE t" + documents("/t", "ojai.store=" + hive.warehouse().toUri()) + query,
        "overlaps the store");
    refuses(
        "CREATE MATERIALIZED VIEW t DISABLE REWRITE" + documents("/t") + query,
        "cannot hold a materialized view");
    if (hive.majorVersion() == 4) {
      refuses(
          "CREATE TABLE t PARTITIONED BY (n)" + documents("/t") + query,
          "Leave out PARTITIONED BY");
    }

    assertThat(hive.rows("SHOW TABLES")).containsExactly("stage");
    assertThat(filesInStore()).isEmpty();
  }

  @Test
  void aTakenPathIsRefusedBeforeTheQueryRuns() {
    createTable("owner");
    hive.run("INSERT INTO owner VALUES ('a', 1)");
    String uuid = hive.rows("SHOW TBLPROPERTIES owner ('ojai.table.uuid')").get(0);
    String copied =
        documents(
            "/owner",
            "ojai.store=" + hive.storeUri(),
            "ojai.table.uuid=" + uuid.replaceAll("(?s).*?([-0-9a-f]{36}).*", "$1"));
    Fault.onCall(hive, 1);

    for (String clauses : new String[] {documents("/owner"), copied}) {
      refuses(
          "CREATE TABLE t" + clauses + "AS SELECT id, fault(n) AS n FROM owner", "already exists");
    }
    hive.run("CREATE TABLE IF NOT EXISTS owner" + documents("/owner") + "AS SELECT 'b' AS id");

    assertThat(Fault.happened()).isFalse();
    assertThat(all("owner")).containsExactly("a | 1");
  }

  @Test
  void losingARaceForThePathOrTheNameHarmsNothing() throws IOException {
    stage("a,1");
    Hive other = hive.newSession();
    for (String[] rival : new String[][] {{"u", "/t"}, {"t", "/u"}}) {
      List<Path> files;
      try (Pause slow = Pause.during(hive, CREATE + "SELECT id, pause(n) AS n FROM stage")) {
        other.run(
            "CREATE TABLE " + rival[0] + " (id STRING)" + documents(rival[1]),
            "INSERT INTO " + rival[0] + " VALUES ('rival')");
        files = filesInStore();
        assertThat(slow.resume().failure()).contains("already exists");
      }

      assertThat(all(rival[0])).containsExactly("rival");
      assertThat(filesInStore()).isEqualTo(files);
      hive.run("DROP TABLE " + rival[0], "DROP TEMPORARY FUNCTION pause");
    }
  }

  /** The ids are random, so that rows of a failed run could not hide behind those of the next. */
  private void assertExactRowsDespiteAFault(String setting) {
    String statement =
        CREATE + "SELECT concat(id, CAST(rand() AS STRING)) AS id, fault(n) AS n FROM stage";
    stageForTwoTasks();
    hive.run("SET " + setting);
    Fault.onCall(hive, 4);
    if (hive.engine() == Engine.MR) {
      // Local MapReduce runs nothing twice, so that is left to the user.
      refuses(statement, Fault.MESSAGE);
    }

    hive.run(statement);

    assertThat(Fault.happened()).isTrue();
    assertThat(hive.rows("SELECT n FROM t")).containsExactly("1", "2", "3", "4");
  }

  private List<Path> spooledFiles() throws IOException {
    try (Stream<Path> files = Files.walk(hive.warehouse().resolveSibling("scratch"))) {
      return files.filter(file -> file.endsWith("draft")).collect(Collectors.toList());
    }
  }
}
