package io.hiveojai.store.files.repair;

import static io.hiveojai.store.files.Interrupted.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.files.Outage;
import io.hiveojai.store.files.Steps;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Repairs a table whose versions 1 to 3 add the documents a, b and c. */
class TableRepairTest {
  @TempDir Path root;

  private Path store;
  private Documents table;
  private Path folder;
  private final List<Path> dataFiles = new ArrayList<>();

  @BeforeEach
  void writeThreeVersions() throws IOException {
    store = root.resolve("store");
    table = Interrupted.create(Damage.storeAt(store), TableOptions.DEFAULT);
    folder = store.resolve("t/@" + table.table().uuid());
    for (String id : List.of("a", "b", "c")) {
      table.upsert(List.of(doc(id, 1)));
      Damage.filesIn(folder, "data-.*").stream()
          .filter(file -> !dataFiles.contains(file))
          .forEach(dataFiles::add);
    }
  }

  @Test
  void anEmptyLastSnapshotIsNamedAndThenSetAside() throws IOException {
    Path snapshot = folder.resolve("snapshot/snapshot-3");
    Files.writeString(snapshot, "");
    assertThatThrownBy(table::readAll).hasMessageContaining(snapshot + " is damaged: it is empty");
    assertThatThrownBy(() -> table.upsert(List.of(doc("d", 1)))).hasMessageContaining("snapshot-3");

    DamageReport report = repairable().repair();

    assertThat(report.lost()).containsExactly("version 3");
    assertThat(report.goesBackTo()).isEqualTo(2);
    assertThat(asideIn(report).resolve("snapshot/snapshot-3")).isEmptyFile();
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 1));
    assertThat(table.table().history(9)).extracting(Version::number).containsExactly(4L, 2L, 1L);
    assertThatThrownBy(() -> table.read(3, Filter.ALL, Projection.ALL))
        .hasMessageContaining("its version 3 was damaged");
  }

  @Test
  void aRemovedLastSnapshotDoesNotShowTheVersionBefore() throws IOException {
    Files.delete(folder.resolve("snapshot/snapshot-3"));

    assertThatThrownBy(table.table()::version).hasMessageContaining("snapshot-3 is missing");
    assertThat(repairable().repair().goesBackTo()).isEqualTo(2);
  }

  @Test
  void aTableWithoutItsSnapshotsIsNotTakenForEmpty() throws IOException {
    Files.move(folder.resolve("snapshot"), root.resolve("elsewhere"));

    assertThatThrownBy(table::readAll).hasMessageContaining(folder + "/snapshot is missing");
    assertThatThrownBy(() -> table.upsert(List.of(doc("d", 1)))).hasMessageContaining("is missing");
    assertThat(Damage.filesIn(asideIn(repairable().repair()), "data-.*")).hasSize(3);
    assertThat(table.readAll()).isEmpty();
  }

  @Test
  void aTableThatTheFirstReleaseCleanedUpWhileItWasEmptyTakesWrites() throws IOException {
    Path other = root.resolve("other");
    Documents empty = Interrupted.create(Damage.storeAt(other), TableOptions.DEFAULT);
    Files.createFile(other.resolve("t/@" + empty.table().uuid() + "/swept"));

    empty.upsert(List.of(doc("a", 1)));

    assertThat(empty.readAll()).containsExactly(doc("a", 1));
  }

  @Test
  void theFilesThatOnlyAnUnreadableSnapshotNamedAreSetAside() throws IOException {
    Files.writeString(folder.resolve("snapshot/snapshot-3"), "");

    assertThat(Damage.filesIn(asideIn(repairable().repair()), "data-.*"))
        .extracting(Path::getFileName)
        .containsExactly(dataFiles.get(2).getFileName());
  }

  @Test
  void theFileOfACommitThatIsUnderWayStaysInPlace() throws IOException {
    Path moved = Files.copy(dataFiles.get(0), dataFiles.get(0).resolveSibling("data-new.ojai"));
    Damage.FLIP.apply(dataFiles.get(2), 99);

    assertThat(repairable().repair().goesBackTo()).isEqualTo(2);
    assertThat(moved).exists();
  }

  @Test
  void aHintThatRunsAheadIsNamedAndCostsNoDocument() throws IOException {
    Files.writeString(folder.resolve("snapshot/LATEST"), "7");

    assertThat(repairable().repair().damage()).hasSize(4).allMatch(line -> line.contains("LATEST"));
    assertThat(table.readAll()).hasSize(3);
  }

  @Test
  void theFilesOfLostVersionsAreKeptAndTheirWritersConflict() throws IOException {
    WriteId update = table.begin().havingRead();
    var parts = List.of(table.stage(update, List.of(doc("c", 2))));
    Damage.FLIP.apply(dataFiles.get(1), 99);

    DamageReport report = repairable().repair();

    assertThat(report.lost()).hasSize(2).first().asString().startsWith("version 3, write of 2");
    assertThat(Damage.filesIn(asideIn(report), "data-.*"))
        .extracting(Path::getFileName)
        .containsExactlyInAnyOrder(dataFiles.get(1).getFileName(), dataFiles.get(2).getFileName());
    assertThatThrownBy(() -> table.table().commit(update, parts, CommitMode.UPSERT))
        .isInstanceOf(ConflictException.class);
    assertThat(table.readAll()).containsExactly(doc("a", 1));
  }

  @Test
  void theVersionGoneBackToOutlivesTheCompactionThatHadReplacedIt() throws IOException {
    WriteId compaction = table.begin();
    table.table().commit(compaction, table.compact(compaction, 1 << 30), CommitMode.UPSERT);
    for (Path file : Damage.filesIn(folder, "data-.*")) {
      if (!dataFiles.contains(file)) {
        Files.delete(file);
      }
    }

    assertThat(repairable().repair().goesBackTo()).isEqualTo(3);
    expireAll();

    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 1), doc("c", 1));
  }

  @Test
  void damageToAnOldVersionCostsOnlyThatVersion() throws IOException {
    Files.delete(folder.resolve("snapshot/snapshot-2"));

    DamageReport report = repairable().repair();

    assertThat(report.goesBackTo()).isNull();
    assertThat(table.table().history(9)).extracting(Version::number).containsExactly(3L, 1L);
    expireAll();
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 1), doc("c", 1));
  }

  @Test
  void aSchemaComesBackFromItsBackupOrNothingIsChanged() throws IOException {
    Path schema = folder.resolve("schema/schema-0");
    Files.writeString(schema, "");
    assertThat(repairable().repair().lost()).isEmpty();
    assertThat(Interrupted.open(Damage.storeAt(store)).readAll()).hasSize(3);

    Files.delete(schema);
    Files.delete(folder.resolve("schema/backup-0"));
    assertThatThrownBy(repairable()::repair)
        .hasMessageContainingAll("schema-0 is missing", "put it back from a backup");
    assertThat(dataFiles).allMatch(Files::exists);
  }

  @Test
  void aFileThatCannotBeReadNowIsNotTakenForDamaged() throws IOException {
    Steps denying =
        new Steps() {
          @Override
          public void before(Kind kind) {}

          @Override
          public void beforeReading(Object path) throws IOException {
            if (path.toString().endsWith(dataFiles.get(2).toString())) {
              throw new IOException("Permission denied");
            }
          }
        };

    assertThatThrownBy(repairable(denying.store("file:" + store))::repair)
        .hasMessageContainingAll(dataFiles.get(2) + " cannot be read", "Permission denied");
    assertThat(table.readAll()).hasSize(3);
  }

  @Tag("full")
  @Test
  void aRepairThatIsCutShortAtAnyStepCanBeRunAgain() throws IOException {
    Damage.FLIP.apply(dataFiles.get(1), 99);
    Throwable failure;
    int step = 0;
    do {
      Path copy = Damage.copy(store, root.resolve("copy-" + step));
      Outage outage = new Outage(Outage.Kind.ALL_FAILS_FROM_A_CALL_ON, step++);
      failure = outage.during(repairable(outage.store("file:" + copy))::repair);

      Repairable again = repairable(Damage.storeAt(copy));
      again.repair();

      assertThat(again.findDamage().damage()).as(outage.toString()).isEmpty();
      assertThat(Interrupted.open(Damage.storeAt(copy)).readAll())
          .as(outage.toString())
          .containsExactly(doc("a", 1));
    } while (failure != null && step < 200);
    assertThat(step).isBetween(10, 199);
  }

  private void expireAll() throws IOException {
    table.table().retain(Duration.ofMillis(1));
    for (int i = 0; i < 2; i++) {
      table.upsert(List.of(doc("a", 1)));
    }
    assertThat(table.table().history(9).size()).isLessThan(4);
    assertThat(repairable().findDamage().damage()).isEmpty();
  }

  private Repairable repairable() throws IOException {
    return repairable(Damage.storeAt(store));
  }

  private static Repairable repairable(DocumentStore store) throws IOException {
    return (Repairable) Interrupted.open(store).table();
  }

  private static Path asideIn(DamageReport report) {
    return Path.of(report.asideFolder().substring("file:".length()));
  }
}
