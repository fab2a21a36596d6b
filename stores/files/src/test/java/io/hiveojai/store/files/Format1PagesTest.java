package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads and changes a table of format 1 whose Parquet file has several pages. */
class Format1PagesTest {
  private static final long SEED = Long.getLong("test.seed", 1);

  @TempDir Path store;
  private Documents table;
  private final Random random = new Random(SEED);
  private final NavigableMap<Integer, Map<String, Object>> expected =
      PagedFixture.at(PagedFixture.LATEST);

  @BeforeEach
  void copyStoredTable() throws IOException {
    Damage.copy(PagedFixture.STORE, store);
    LocalTables.makeRecent(store);
    table = LocalTables.open(store, "0");
  }

  @Test
  void everyVersionHasItsNestedNulls() throws IOException {
    for (long version = 1; version <= PagedFixture.LATEST; version++) {
      assertThat(table.read(version, Filter.ALL, Projection.ALL))
          .isEqualTo(new ArrayList<>(PagedFixture.at(version).values()));
    }
    assertThat(LocalTables.describe(table).documents()).isEqualTo(expected.size());
  }

  @Test
  void theRightRowsAreLeftOutWhenPagesAreSkipped() throws IOException {
    checkRangesAndConditions();

    List<Map<String, Object>> changed = new ArrayList<>();
    for (int i = 3; i < PagedFixture.IDS; i += 50) {
      expected.put(i, map("_id", PagedFixture.id(i), "n", -2));
      changed.add(expected.get(i));
    }
    table.upsert(changed);

    assertThat(LocalTables.dataFilesIn(store))
        .anyMatch(file -> file.parquet != null && file.replacedRows() > changed.size());
    checkRangesAndConditions();
    assertThat(table.readAll()).isEqualTo(new ArrayList<>(expected.values()));
  }

  @Test
  void aLookUpAndAConditionSkipPages() throws IOException {
    Filter last = Filter.of(IdSet.only(List.of(idOf(PagedFixture.IDS - 1))));

    assertThat(shareRead(last)).isLessThan(0.1f);
    assertThat(shareRead(LocalTables.where("n", PagedFixture.INT, Comparison.IN, 83L)))
        .isLessThan(0.6f);
  }

  @Test
  void splitsAndCompactionsCutTheFileAtItsPages() throws IOException {
    List<Split> splits = table.table().planSplits(PagedFixture.LATEST, Filter.ALL, 10_000);
    assertThat(splits).hasSizeGreaterThan(1);
    assertThat(table.read(splits, Projection.ALL)).isEqualTo(new ArrayList<>(expected.values()));

    WriteId write = table.begin();
    table.table().commit(write, table.compact(write, 10_000), CommitMode.UPSERT);

    assertThat(LocalTables.dataFilesIn(store)).allMatch(file -> file.parquet == null);
    assertThat(table.readAll()).isEqualTo(new ArrayList<>(expected.values()));
  }

  /** The reader then opens the file a second time. */
  @Test
  void anIdIsFoundThoughItWasNotProjected() throws IOException {
    Filter late = LocalTables.where("n", PagedFixture.INT, Comparison.AT_LEAST, 83L);
    Split split = table.table().planSplits(1, late, Long.MAX_VALUE).get(0);
    List<String> ids = new ArrayList<>();

    try (DocumentReader reader = table.table().read(split, Projection.of(List.of(List.of("n"))))) {
      while (reader.next()) {
        ids.add(new String(reader.id(), UTF_8));
      }
    }

    assertThat(ids)
        .isEqualTo(
            IntStream.concat(IntStream.of(9), IntStream.range(8300, PagedFixture.IDS))
                .mapToObj(PagedFixture::id)
                .toList());
  }

  private void checkRangesAndConditions() throws IOException {
    for (int count : new int[] {1, 1, 1, 2, 3, 300}) {
      List<IdRange> ranges = new ArrayList<>();
      Map<Integer, Map<String, Object>> wanted = new TreeMap<>();
      for (int i = 0; i < count; i++) {
        int from = random.nextInt(PagedFixture.IDS);
        int until = from + 1 + random.nextInt(1500 / count);
        ranges.add(new IdRange(idOf(from), idOf(until)));
        wanted.putAll(expected.subMap(from, until));
      }
      assertThat(read(Filter.of(IdSet.of(ranges))))
          .as("seed %d", SEED)
          .isEqualTo(new ArrayList<>(wanted.values()));
    }
    for (int n : new int[] {0, 40, 60, 81, 83}) {
      check(LocalTables.where("n", PagedFixture.INT, Comparison.IN, (long) n), "n", n);
      check(
          LocalTables.where("price", Shape.decimal(12, 2), Comparison.IN, (long) n),
          "price",
          BigDecimal.valueOf(n, 2));
      String text = "t" + (100 + n);
      check(LocalTables.where("text", PagedFixture.TEXT, Comparison.IN, text), "text", text);
    }
    check(LocalTables.where("text", PagedFixture.TEXT, Comparison.IS_NULL), "text", null);
    check(
        LocalTables.where("home.street.number", PagedFixture.INT, Comparison.IN, 7L),
        "home",
        map("street", map("number", 7)));
  }

  /** The one document with an overflow may pass any condition. */
  private void check(Filter filter, String field, Object value) throws IOException {
    List<Map<String, Object>> found = read(filter);
    List<Map<String, Object>> wanted = new ArrayList<>(expected.values());
    wanted.removeIf(document -> !Objects.equals(document.get(field), value));
    found.removeIf(document -> document.equals(expected.get(9)) && !wanted.contains(document));
    assertThat(found).as("%s = %s", field, value).isNotEmpty().isEqualTo(wanted);
  }

  private List<Map<String, Object>> read(Filter filter) throws IOException {
    return table.read(table.table().version(), filter, Projection.ALL);
  }

  private float shareRead(Filter filter) throws IOException {
    Split split = table.table().planSplits(1, filter, Long.MAX_VALUE).get(0);
    try (DocumentReader reader = table.table().read(split, Projection.ALL)) {
      int found = 0;
      while (reader.next()) {
        found++;
      }
      assertThat(found).isPositive();
      return reader.progress();
    }
  }

  private static byte[] idOf(int number) {
    return PagedFixture.id(number).getBytes(UTF_8);
  }
}
