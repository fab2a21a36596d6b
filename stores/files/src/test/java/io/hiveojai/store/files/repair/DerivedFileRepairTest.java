package io.hiveojai.store.files.repair;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.Version;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Filter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ojai.Value.Type;

/** Damages the files that are worked out from data files: indexes and deletion vectors. */
class DerivedFileRepairTest {
  private static final int ROWS = 5000;
  private static final Filter ONE =
      LocalTables.where("n", Shape.of(Type.INT), Comparison.IN, 4200L);

  @TempDir Path store;
  private Documents table;

  @BeforeEach
  void writeTwoVersions() throws IOException {
    table = LocalTables.create(store, TableOptions.DEFAULT.withIndexes(List.of(List.of("n"))), "0");
    table.upsert(documents(0, ROWS));
    table.upsert(documents(100, 200));
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedIndexFailsNoQueryAndCostsNoVersion(Damage damage) throws IOException {
    Path index = Damage.filesIn(store, "index-.*").get(0);
    damage.apply(index, (Files.size(index) - 12) * Byte.SIZE);
    assertVersionsAreWhole(2);

    assertRepairLosesNothing(index);

    assertVersionsAreWhole(3);
    DataFile.Index rebuilt = LocalTables.dataFilesIn(store).get(0).index();
    assertThat(index.resolveSibling(rebuilt.stored.name)).isNotEqualTo(index).exists();
    assertThat(table.table().history(9)).extracting(Version::number).containsExactly(3L, 2L, 1L);
  }

  @Test
  void aRestoreReplacesADamagedIndex() throws IOException {
    Files.delete(Damage.filesIn(store, "index-.*").get(0));

    LocalTables.open(store, "64m").table().restore(1);

    assertVersionsAreWhole(table.table().version());
    assertThat(Damage.filesIn(store, "index-.*")).hasSize(1);
  }

  @Test
  void aRollbackGetsANewIndexForOneThatAnEarlierRepairDropped() throws IOException {
    Files.delete(Damage.filesIn(store, "index-.*").get(0));
    repairable().repair();
    Files.writeString(Damage.filesIn(store, "snapshot-3").get(0), "");

    assertThat(repairable().repair().goesBackTo()).isEqualTo(2);

    DataFile.Index rebuilt = LocalTables.dataFilesIn(store).get(0).index();
    assertThat(Damage.filesIn(store, rebuilt.stored.name).get(0)).hasSize(rebuilt.stored.bytes);
  }

  @ParameterizedTest
  @EnumSource
  void aDeletionVectorIsWorkedOutAgain(Damage damage) throws IOException {
    Path vector = Damage.filesIn(store, "deletions-.*").get(0);
    byte[] before = Files.readAllBytes(vector);
    damage.apply(vector, 40);

    assertRepairLosesNothing(vector);

    assertThat(vector).hasBinaryContent(before);
    assertThat(table.table().version()).isEqualTo(2);
    assertVersionsAreWhole(2);
  }

  @Test
  void aVectorWithForgottenDeletionsCostsItsVersions() throws IOException {
    LocalTables.delete(table, documents(1000, 1100));
    table.upsert(documents(0, 1));
    List<Path> earlier = Damage.filesIn(store, "deletions-.*");
    table.upsert(documents(300, 400));
    for (Path vector : Damage.filesIn(store, "deletions-.*")) {
      if (!earlier.contains(vector)) {
        Files.delete(vector);
      }
    }

    assertThat(repairable().repair().goesBackTo()).isEqualTo(4);
    assertThat(table.readAll()).hasSize(ROWS - 100);
  }

  private void assertRepairLosesNothing(Path damaged) throws IOException {
    for (DamageReport report : List.of(repairable().findDamage(), repairable().repair())) {
      assertThat(report.damage()).singleElement().asString().contains(damaged.toString());
      assertThat(report.lost()).isEmpty();
      assertThat(report.goesBackTo()).isNull();
    }
    assertThat(repairable().findDamage().damage()).isEmpty();
  }

  private void assertVersionsAreWhole(long latest) throws IOException {
    for (long version = 1; version <= latest; version++) {
      assertThat(table.read(version, ONE, Projection.ALL)).isEqualTo(documents(4200, 4201));
      assertThat(table.read(version, Filter.ALL, Projection.ALL)).hasSize(ROWS);
    }
  }

  private Repairable repairable() {
    return (Repairable) table.table();
  }

  private static List<Map<String, Object>> documents(int from, int until) {
    return IntStream.range(from, until)
        .mapToObj(i -> map("_id", "k" + (10_000 + i), "n", i))
        .toList();
  }
}
