package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Value.Type;

/** Opens a table that was stored in format version 2. Its files must never be written anew. */
class Format2Test {
  @TempDir Path store;
  private Documents table;

  @BeforeEach
  void copyStoredTable() throws IOException {
    Damage.copy(Format2Fixture.STORE, store);
    LocalTables.makeRecent(store);
    table = LocalTables.open(store, "64m");
  }

  @Test
  void everyVersionOpensWhole() throws IOException {
    for (int version = 1; version <= Format2Fixture.LATEST; version++) {
      Encoded.assertSame(
          read(version, Filter.ALL), Format2Fixture.at(version), "version " + version);
    }
    assertThat(table.table().options().buckets()).isEqualTo(2);
    assertThat(table.table().options().indexes()).isEqualTo(Format2Fixture.INDEXES);
    assertThat(table.table().fields()).containsOnlyKeys("code");
    assertThat(((Repairable) table.table()).findDamage().damage()).isEmpty();
  }

  @Test
  void itHasEveryKindOfFile() throws IOException {
    assertThat(Damage.filesIn(store, "files-.*")).isNotEmpty();
    assertThat(LocalTables.dataFilesIn(store))
        .anyMatch(file -> file.index() != null && file.deletionVector() != null)
        .anyMatch(file -> file.deletions > 0);
    assertThat(LocalTables.describe(table).unindexedFiles()).isZero();
  }

  @Test
  void itsBucketsIndexesAndBoundsFindDocuments() throws IOException {
    Shape text = Shape.of(Type.STRING);
    for (int row : new int[] {0, 100, 300, 4500, 8500}) {
      String id = Format2Fixture.id(row);
      long code = row * 7919 % 10_007;
      assertThat(read(1, LocalTables.where("_id", text, Comparison.IN, id))).containsOnlyKeys(id);
      assertThat(read(1, LocalTables.where("code", Shape.of(Type.INT), Comparison.IN, code)))
          .containsOnlyKeys(id);
      assertThat(read(1, LocalTables.where("home.city", text, Comparison.IN, "city " + row % 700)))
          .containsKey(id);
      String seen = Instant.ofEpochSecond(row).toString();
      assertThat(read(1, LocalTables.where("seen", text, Comparison.IN, seen)))
          .containsOnlyKeys(id);
      assertThat(read(1, LocalTables.where("cost", Shape.decimal(5, 2), Comparison.IN, row + 1L)))
          .containsKey(id);
    }
    assertThat(read(1, LocalTables.where("fixed", text, Comparison.GREATER, "id-1398")))
        .containsOnlyKeys(Format2Fixture.id(399));
  }

  @Test
  void itTakesWritesAndCompactions() throws IOException {
    Map<String, ByteBuffer> written = Map.of(Format2Fixture.id(5), Encoded.of(map("n", 1)));
    Map<String, ByteBuffer> expected = Format2Fixture.at(Format2Fixture.LATEST);
    expected.putAll(written);

    Encoded.upsert(table.table(), written);
    LocalTables.compact(table);

    Encoded.assertSame(read(table.table().version(), Filter.ALL), expected, "the latest version");
  }

  private Map<String, ByteBuffer> read(long version, Filter filter) throws IOException {
    List<Split> splits = table.table().planSplits(version, filter, Long.MAX_VALUE);
    return Encoded.read(table.table(), splits, Projection.ALL);
  }
}
