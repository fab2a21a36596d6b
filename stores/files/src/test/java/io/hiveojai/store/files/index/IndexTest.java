package io.hiveojai.store.files.index;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Value.Type;

/** Looks up values that are spread so evenly that no block's bounds rule them out. */
class IndexTest {
  private static final int BLOCKS = 6;
  private static final int ROWS = BLOCKS * ColumnFileWriter.BLOCK_ROWS;
  private static final List<List<String>> PATHS = List.of(List.of("user", "name"));

  @TempDir Path store;

  @Test
  void equalityReadsOnlyTheBlocksWithTheValues() throws IOException {
    Documents table = load(TableOptions.DEFAULT.withIndexes(PATHS), "64m");

    assertThat(blocksRead(table, 9000)).isEqualTo(1);
    assertThat(blocksRead(table, 5, 6, ROWS - 1)).isEqualTo(2);
    assertThat(table.table().planSplits(1, filterOf(ROWS), Long.MAX_VALUE)).isEmpty();
  }

  @Test
  void anIndexCanBeAddedAndRemovedAndOutlivesARestoreAndACompaction() throws IOException {
    Documents table = load(TableOptions.DEFAULT, "64m");
    assertThat(blocksRead(table, 9000)).isEqualTo(BLOCKS);

    table.table().setIndexes(PATHS);
    assertThat(blocksRead(table, 9000)).isEqualTo(1);
    table.table().restore(table.table().version());
    assertThat(blocksRead(table, 9000)).isEqualTo(1);
    table.upsert(List.of(document(0)));
    LocalTables.compact(table);
    assertThat(blocksRead(table, 9000)).isEqualTo(1);

    table.table().setIndexes(List.of());
    assertThat(blocksRead(table, 9000)).isEqualTo(BLOCKS);
  }

  @Test
  void aLaterCommitBuildsWhatTheBudgetLeftOut() throws IOException {
    Documents table = load(TableOptions.DEFAULT, "0");
    table.table().setIndexes(PATHS);
    assertThat(LocalTables.describe(table).unindexedFiles()).isOne();

    LocalTables.open(store, "64m").upsert(List.of(map("_id", "z")));

    assertThat(LocalTables.describe(table).unindexedFiles()).isZero();
    assertThat(blocksRead(table, 9000)).isEqualTo(1);
  }

  private Documents load(TableOptions options, String budget) throws IOException {
    Documents table = LocalTables.create(store, options, budget);
    table.upsert(IntStream.range(0, ROWS).mapToObj(IndexTest::document).toList());
    return table;
  }

  private static int blocksRead(Documents table, int... rows) throws IOException {
    Split split =
        table.table().planSplits(table.table().version(), filterOf(rows), Long.MAX_VALUE).get(0);
    assertThat(table.read(List.of(split), Projection.ALL))
        .isEqualTo(IntStream.of(rows).mapToObj(IndexTest::document).toList());
    try (DocumentReader reader = table.table().read(split, Projection.ALL)) {
      while (reader.next()) {
        assertThat(reader.progress()).isPositive();
      }
      return Math.round(reader.progress() * BLOCKS);
    }
  }

  private static Filter filterOf(int... rows) {
    Object[] names = IntStream.of(rows).mapToObj(IndexTest::nameOf).toArray();
    return LocalTables.where("USER.name", Shape.of(Type.STRING), Comparison.IN, names);
  }

  private static Map<String, Object> document(int row) {
    return map("_id", "k" + (100_000 + row), "user", map("name", nameOf(row)));
  }

  private static String nameOf(int row) {
    return "n" + Integer.toHexString(row * 0x9E3779B1);
  }
}
