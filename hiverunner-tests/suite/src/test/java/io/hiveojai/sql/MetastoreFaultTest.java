package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.sql.MetastoreFault.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** CREATE, ALTER and DROP when the metastore refuses, its line breaks, or the process dies. */
@Tag("stores")
@Tag("embedded-metastore")
class MetastoreFaultTest extends DocumentTest {
  private static final String CREATE = "CREATE TABLE t (id STRING, n INT)" + documents("/t");
  private static final String CTAS = "CREATE TABLE t" + documents("/t") + "AS SELECT 'a' id, 1 n";

  @BeforeEach
  void install() {
    MetastoreFault.install(hive);
  }

  @AfterEach
  void heal() throws IOException {
    MetastoreFault.heal();
    for (Path intent : intents()) {
      Files.delete(intent);
    }
  }

  @Test
  void aRetriedCreateKeepsItsRows() throws IOException {
    for (Kind fault : Arrays.asList(Kind.LOST_REQUEST, Kind.LOST_REPLY, Kind.LATE_REQUEST)) {
      MetastoreFault.on("create_table", fault);
      if (fault == Kind.LOST_REQUEST || (fault == Kind.LOST_REPLY && hive.majorVersion() > 3)) {
        hive.run(CTAS);
      } else {
        // As for a native table.
        refuses(CTAS, "already exists");
      }

      assertThat(all("t")).as(fault.name()).containsExactly("a | 1");
      hive.run("DROP TABLE t");
      assertNothingIsLeft();
    }
  }

  @Test
  void aRefusedStatementChangesNothing() throws IOException {
    MetastoreFault.on("create_table", Kind.REFUSED);
    refuses(CREATE, "The metastore refuses.");
    assertNothingIsLeft();

    hive.run(CREATE);
    MetastoreFault.on("drop_table", Kind.REFUSED);
    refuses("DROP TABLE t", "The metastore refuses.");
    assertThat(all("t")).isEmpty();
    assertThat(intents()).isEmpty();
  }

  @Test
  void aDropWhoseReplyIsLostDeletesTheDocuments() throws IOException {
    hive.run(CREATE);
    MetastoreFault.on("drop_table", Kind.LOST_REPLY);

    hive.run("DROP TABLE t");

    assertNothingIsLeft();
  }

  @Test
  void aKilledCreateDoesNotBlockItsRerun() throws IOException {
    boolean shared = Store.ofThisJvm() == Store.MONGODB;
    for (String statement : shared ? Arrays.asList(CREATE) : Arrays.asList(CTAS, CREATE)) {
      kill(statement, "create_table", Kind.CUT_BEFORE);
      assertThat(filesInStore()).isNotEmpty();
      refuses(CREATE.replace("TABLE t", "TABLE other"), "already exists");

      hive.run(statement.replace("'a'", "'b'"));

      assertThat(String.join("", all("t"))).isEqualTo(statement.equals(CTAS) ? "b | 1" : "");
      hive.run("DROP TABLE t");
      assertNothingIsLeft();
    }
    if (shared) {
      // Another program may have changed these documents, and nothing would show it.
      kill(CTAS, "create_table", Kind.CUT_BEFORE);
      refuses(CTAS, "already exists");
    }
  }

  @Test
  void aRerunLeavesDocumentsThatOthersUse() throws IOException {
    String guest = "CREATE EXTERNAL TABLE guest (id STRING, n INT)" + documents("/t");
    kill(CREATE, "create_table", Kind.CUT_BEFORE);
    hive.run(guest);
    refuses(CREATE, "already exists");
    assertThat(all("guest")).isEmpty();
    hive.run("ALTER TABLE guest SET TBLPROPERTIES ('external.table.purge'='true')");
    hive.run("DROP TABLE guest");

    kill(CTAS, "create_table", Kind.CUT_BEFORE);
    hive.run(guest, "INSERT INTO guest VALUES ('a', 2)", "DROP TABLE guest");
    refuses(CREATE, "already exists");
    hive.run(guest);
    assertThat(all("guest")).containsExactly("a | 2");
  }

  @Test
  void aLaterLoadOfTheSameRowsIsNotTakenForAKilledCreates() throws IOException {
    String guest = "CREATE EXTERNAL TABLE guest (id STRING, n INT)" + documents("/t");
    kill(CTAS, "create_table", Kind.CUT_BEFORE);
    hive.run(guest, "INSERT OVERWRITE TABLE guest VALUES ('a', 1)", "DROP TABLE guest");
    age(Duration.ofDays(2));
    createTable("u");

    hive.run(guest);
    assertThat(all("guest")).containsExactly("a | 1");
  }

  @Test
  @Tag("files")
  void aLaterStatementFinishesAKilledDropOfADatabase() throws IOException {
    hive.run("CREATE DATABASE doomed", CTAS.replace("TABLE t", "TABLE doomed.t"));
    String call = hive.majorVersion() == 3 ? "drop_table" : "drop_database";
    kill("DROP DATABASE doomed CASCADE", call, Kind.CUT_AFTER);
    assertThat(filesInStore()).isNotEmpty();

    hive.run("DROP DATABASE IF EXISTS doomed", CREATE, "DROP TABLE t");
    assertNothingIsLeft();
  }

  @Test
  void aKilledDropLeavesDocumentsThatAnotherUserHasKept() throws IOException {
    hive.run(CTAS);
    kill("DROP TABLE t", "drop_table", Kind.CUT_BEFORE);
    // The journals change places, as if the users took turns.
    Path others = journal().resolveSibling(".hive-ojai-other");
    Path swap = journal().resolveSibling("swap");
    Files.move(journal(), others);
    hive.run(
        "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'external.table.purge'='false')",
        "DROP TABLE t");
    Files.move(journal(), swap);
    Files.move(others, journal());
    Files.move(swap, others);

    hive.run("CREATE EXTERNAL TABLE t (id STRING, n INT)" + documents("/t"));
    assertThat(all("t")).containsExactly("a | 1");
    assertThat(intents()).isEmpty();
  }

  @Test
  void aCreateThatWasOnlySlowFailsIfItsRerunTookOver() throws InterruptedException, IOException {
    Hive other = hive.newSession();
    MetastoreFault.on("create_table", Kind.PAUSED);
    Running slow = hive.start(CREATE);
    try {
      assertThat(MetastoreFault.PAUSED.tryAcquire(2, TimeUnit.MINUTES)).isTrue();
      age(Duration.ofDays(2));
      other.run("CREATE TABLE u (id STRING)" + documents("/u"), "DROP TABLE u");
    } finally {
      MetastoreFault.RESUMED.release();
    }

    assertThat(slow.failure()).contains("another statement");
    assertThat(hive.rows("SHOW TABLES")).isEmpty();
    assertNothingIsLeft();
  }

  @Test
  void aLaterStatementFinishesAKilledDrop() throws IOException {
    hive.run(CREATE);
    kill("DROP TABLE t", "drop_table", Kind.CUT_AFTER);
    hive.run(CREATE);
    kill("DROP TABLE t", "drop_table", Kind.CUT_AFTER);
    assertThat(filesInStore()).isNotEmpty();
    age(Duration.ofHours(2));

    createTable("u");
    hive.run("DROP TABLE u");

    assertNothingIsLeft();
  }

  @Test
  void aKilledDropLeavesDocumentsThatOtherProgramsMayHaveWritten() throws IOException {
    hive.run(CTAS);
    kill("DROP TABLE t", "drop_table", Kind.CUT_AFTER);

    if (Store.ofThisJvm() == Store.MONGODB) {
      refuses(CREATE, "already exists");
    } else {
      hive.run(CREATE);
      assertThat(all("t")).isEmpty();
    }
  }

  @Test
  void aKillThatLeftTheTableWholeLosesNothingLater() throws IOException {
    kill(CREATE, "create_table", Kind.CUT_AFTER);
    age(Duration.ofDays(2));
    createTable("u");
    kill("DROP TABLE t", "drop_table", Kind.CUT_BEFORE);
    hive.run(
        "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'external.table.purge'='false')",
        "DROP TABLE t");
    age(Duration.ofDays(2));

    hive.run("DROP TABLE u", "CREATE EXTERNAL TABLE t (id STRING)" + documents("/t"));

    assertThat(all("t")).isEmpty();
    assertThat(intents()).isEmpty();
  }

  @Test
  @Tag("files")
  void anAlterChangesTheDocumentsOnlyOnceItIsAccepted() {
    String alter = "ALTER TABLE t SET TBLPROPERTIES ('ojai.restore'='0', 'ojai.retention'='2h')";
    hive.run(CTAS);

    MetastoreFault.on("alter_table", Kind.REFUSED);
    refuses(alter, "The metastore refuses.");
    refuses(alter.replace("'0'", "'7'"), "keeps no version 7");
    assertThat(all("t")).containsExactly("a | 1");
    assertThat(described()).contains("kept for 168 hours").doesNotContain("ojai.retention");

    MetastoreFault.on("alter_table", Kind.LOST_REPLY);
    hive.run(alter);
    assertThat(all("t")).isEmpty();
    assertThat(described()).contains("kept for 2 hours", "version 2").doesNotContain("version 3");
  }

  @Test
  @DisabledIfSystemProperty(named = "harness.store", matches = "hbase")
  void theIndexesAreThoseOfTheDefinitionsThatTheMetastoreAccepted() {
    String external = "CREATE EXTERNAL TABLE u (id STRING)" + documents("/t", "ojai.indexes=m");
    String alter = "ALTER TABLE t SET TBLPROPERTIES ('ojai.indexes'='k')";
    hive.run("CREATE TABLE t (id STRING, n INT)" + documents("/t", "ojai.indexes=n"));

    MetastoreFault.on("create_table", Kind.REFUSED);
    refuses(external, "The metastore refuses.");
    MetastoreFault.on("alter_table", Kind.REFUSED);
    refuses(alter, "The metastore refuses.");
    assertThat(described("t", "indexes")).isEqualTo("n");

    MetastoreFault.on("create_table", Kind.LOST_REPLY);
    refuses(external, "already exists");
    MetastoreFault.on("alter_table", Kind.LOST_REPLY);
    hive.run(alter);
    assertThat(described("t", "indexes")).isEqualTo("m, k");
  }

  @Test
  void aStrictMetastoreTakesATableThatOwnsItsDocuments() throws IOException {
    hive.run("SET " + MetastoreFault.STRICT + "=true");
    try {
      if (hive.majorVersion() == 3) {
        refuses("CREATE TABLE plain (id STRING)", "strict managed table");
      }
      hive.run(CREATE, "DROP TABLE t", CTAS);
      assertThat(all("t")).containsExactly("a | 1");
    } finally {
      hive.run("SET " + MetastoreFault.STRICT + "=false", "DROP TABLE IF EXISTS t");
    }
    assertNothingIsLeft();
  }

  private String described() {
    return String.join("\n", hive.rows("DESCRIBE EXTENDED t"));
  }

  private void kill(String statement, String call, Kind when) throws IOException {
    MetastoreFault.on(call, when);
    refuses(statement, "The line is cut.");
    MetastoreFault.heal();
    // Spares a rerun its wait for a statement that might still be running.
    age(Duration.ofMinutes(1));
  }

  private void age(Duration age) throws IOException {
    for (Path intent : intents()) {
      Files.setLastModifiedTime(intent, FileTime.from(Instant.now().minus(age)));
    }
  }

  private void assertNothingIsLeft() throws IOException {
    assertThat(filesInStore()).isEmpty();
    assertThat(intents()).isEmpty();
  }

  private Path journal() {
    return hive.warehouse().resolve(".hive-ojai-" + System.getProperty("user.name"));
  }

  private List<Path> intents() throws IOException {
    Path journal = journal();
    try (Stream<Path> files = Files.exists(journal) ? Files.list(journal) : Stream.empty()) {
      return files.collect(Collectors.toList());
    }
  }
}
