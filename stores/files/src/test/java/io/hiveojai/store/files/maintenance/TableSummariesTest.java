package io.hiveojai.store.files.maintenance;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.PagedFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableSummariesTest {
  @TempDir Path store;

  @Test
  void itCountsWhatANewTableHas() throws IOException {
    assertThat(factsOf(LocalTables.create(store, TableOptions.DEFAULT, "0")))
        .containsExactly(0L, 0L, 0, 0L, false);
  }

  @Test
  void itCountsReplacedRowsWhetherOrNotTheyAreMarked() throws IOException {
    Documents table = LocalTables.create(store, TableOptions.DEFAULT, "0");
    table.upsert(documents(0, 1000));
    table.upsert(documents(995, 1005));
    assertThat(factsOf(table)).containsExactly(1005L, 5L, 2, 2L, false);

    LocalTables.delete(table, documents(0, 100));
    assertThat(factsOf(table)).containsExactly(905L, 205L, 3, 3L, true);
    assertThat(LocalTables.describe(table).bytes())
        .isEqualTo(
            Damage.filesIn(store, ".*\\.ojai").stream().mapToLong(f -> f.toFile().length()).sum());

    LocalTables.compact(table);
    assertThat(factsOf(table)).containsExactly(905L, 0L, 1, 4L, false);
  }

  @Test
  void aCompactionHelpsATableOfFormat1() throws IOException {
    Damage.copy(PagedFixture.STORE, store);
    Documents table = LocalTables.open(store, "0");
    assertThat(LocalTables.describe(table).compactionWouldHelp()).isTrue();

    LocalTables.compact(table);

    assertThat(LocalTables.describe(table).compactionWouldHelp()).isFalse();
  }

  /** The documents, the replaced rows, the files, the versions, and whether to compact. */
  private static List<Object> factsOf(Documents table) throws IOException {
    TableSummary.Files summary = LocalTables.describe(table);
    return List.of(
        summary.documents(),
        summary.replacedRows(),
        summary.files(),
        summary.versions(),
        summary.compactionWouldHelp());
  }

  private static List<Map<String, Object>> documents(int from, int until) {
    return IntStream.range(from, until).mapToObj(i -> map("_id", "k" + (1000 + i))).toList();
  }
}
