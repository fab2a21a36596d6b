package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Buckets, splits and compaction change how documents are stored, and never the documents. */
@Tag("auxlib")
class UpkeepTest extends DocumentTest {
  private static final String NUMBERS = " FROM (SELECT posexplode(split(space(29999), ' '))) s";

  @Test
  void oneStatementCompactsInSeveralTasksAndKeepsUndeclaredFields() {
    hive.run(
        "CREATE TABLE wide (id STRING, n INT, note STRING)" + documents("/t", "ojai.buckets=2"),
        "CREATE EXTERNAL TABLE t (id STRING, n INT)" + documents("/t"),
        "INSERT INTO wide SELECT pos, 1, 'old'" + NUMBERS,
        "INSERT INTO wide SELECT pos, 2, 'new'" + NUMBERS + " WHERE pos % 3 = 0",
        "SET mapreduce.input.fileinputformat.split.maxsize=60000");
    String totals = "SELECT note, COUNT(*), SUM(n) FROM wide GROUP BY note";
    assertThat(hive.rows(totals))
        .containsExactlyInAnyOrder("old | 20000 | 20000", "new | 10000 | 20000");
    assertThat(described("t", "replaced")).startsWith("25.0%");

    hive.run("INSERT INTO t SELECT * FROM t WHERE ojai_compact()");

    assertThat(described("t", "replaced")).startsWith("0.0%");
    assertThat(described("t", "documents")).isEqualTo("30000");
    assertThat(hive.rows(totals))
        .containsExactlyInAnyOrder("old | 20000 | 20000", "new | 10000 | 20000");
    assertThat(hive.rows("SELECT n FROM t WHERE id IN ('3', '4', '5')"))
        .containsExactlyInAnyOrder("2", "1", "1");
  }

  @Test
  void aMisplacedCompactionChangesNothing() {
    createTable("t");
    hive.run("INSERT INTO t VALUES ('a', 1)");

    assertThat(hive.failure("INSERT OVERWRITE TABLE t SELECT * FROM t WHERE ojai_compact()"))
        .contains("a compaction cannot overwrite");
    assertThat(hive.failure("SELECT * FROM t WHERE ojai_compact()"))
        .contains("exactly: INSERT INTO t SELECT * FROM t WHERE ojai_compact()");
    assertThat(hive.failure("INSERT INTO t SELECT id, n + 1 FROM t WHERE ojai_compact()"))
        .contains("Cannot use ojai_compact() here");
    if (hive.majorVersion() > 3) {
      assertThat(hive.failure("DELETE FROM t WHERE ojai_compact()"))
          .contains("Cannot use ojai_compact() here");
    }
    assertThat(all("t")).containsExactly("a | 1");
  }

  @Test
  void anExplainedCompactionLeavesNothing() throws IOException {
    createTable("t");
    hive.run("INSERT INTO t VALUES ('a', 1)", "INSERT INTO t VALUES ('b', 2)");
    List<Path> files = filesInStore();

    hive.run("EXPLAIN ANALYZE INSERT INTO t SELECT * FROM t WHERE ojai_compact()");

    assertThat(filesInStore()).isEqualTo(files);
  }

  @Test
  void bucketsAndRetentionAreChecked() {
    String create = "CREATE TABLE t (id STRING)";
    assertThat(hive.failure(create + documents("/t", "ojai.buckets=0")))
        .contains("ojai.buckets", "from 1 to 1024");
    assertThat(hive.failure(create + documents("/t", "ojai.retention=5m")))
        .contains("ojai.retention", "'12h' or '30d'");
    hive.run(create + documents("/t", "ojai.buckets=4", "ojai.retention=36 hours"));

    assertThat(hive.failure("ALTER TABLE t SET TBLPROPERTIES ('ojai.buckets'='8')"))
        .contains("Cannot change 'ojai.buckets'");
    assertThat(
            hive.failure("CREATE EXTERNAL TABLE u (id STRING)" + documents("/t", "ojai.buckets=8")))
        .contains("has 4 buckets");
    assertThat(
            hive.failure(
                "CREATE EXTERNAL TABLE u (id STRING)" + documents("/t", "ojai.retention=1d")))
        .contains("keeps its history for 36 hours");
    hive.run(
        "ALTER TABLE t SET TBLPROPERTIES ('ojai.retention'='24h')",
        "CREATE EXTERNAL TABLE u (id STRING)"
            + documents("/t", "ojai.buckets=4", "ojai.retention=1d"));
  }
}
