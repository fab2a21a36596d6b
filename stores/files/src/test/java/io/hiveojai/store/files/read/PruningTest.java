package io.hiveojai.store.files.read;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ojai.Value.Type;

/** Filters and projections on files of many blocks. */
class PruningTest {
  private static final int IDS = 130_000;
  private static final Map<String, Shape> FIELDS =
      Map.of(
          "n", Shape.of(Type.INT),
          "text", Shape.of(Type.STRING),
          "items",
              Shape.arrayOf(Shape.struct(Map.of("tags", Shape.arrayOf(Shape.of(Type.STRING))))));

  @TempDir Path root;

  private final Random random = new Random(Long.getLong("test.seed", 0) + 1);
  private final TreeMap<Integer, Map<String, Object>> expected = new TreeMap<>();

  @ParameterizedTest
  @EnumSource(IdType.class)
  void blocksAreSkippedAndTheRestIsReadRight(IdType idType) throws IOException {
    Documents table = create(idType, FIELDS);
    // One file, and then a second one over it.
    for (int step : new int[] {1, 7}) {
      List<Map<String, Object>> documents = new ArrayList<>();
      for (int i = 0; i < IDS; i += step) {
        expected.put(i, document(i, idType));
        documents.add(expected.get(i));
      }
      table.upsert(documents);

      assertThat(fractionRead(table, IDS - 30_000)).isLessThan(0.1f);
      assertThat(splits(table, IDS)).isEmpty();
      for (int ranges : new int[] {1, 1, 1, 2, 2, 3, 3, 600}) {
        checkRandomRanges(table, ranges);
      }
    }
  }

  @Test
  void aConditionSkipsBlocksAndStillSeesWhatReplacedThem() throws IOException {
    Map<String, Shape> fields =
        Map.of(
            "n", Shape.of(Type.INT), "price", Shape.decimal(12, 2), "text", Shape.of(Type.STRING));
    Documents table = create(IdType.STRING, fields);
    table.upsert(
        IntStream.range(0, IDS)
            .mapToObj(
                i ->
                    map(
                        "_id",
                        "k" + (1_000_000 + i),
                        "n",
                        i == 9 ? "70000" : (Object) i,
                        "price",
                        BigDecimal.valueOf(i, 2),
                        "text",
                        "t" + (1_000_000 + i)))
            .toList());
    table.upsert(List.of(map("_id", "k1070000", "n", 0)));

    Map<String, List<Object>> wanted =
        Map.of(
            "n",
            List.of(70_000L, 70_001L),
            "price",
            List.of(70_000L, 70_001L),
            "text",
            List.of("t1070000".getBytes(UTF_8), "t1070001".getBytes(UTF_8)));
    for (String field : fields.keySet()) {
      Filter filter =
          Filter.of(
              Condition.of(
                  new FieldTest(
                      List.of(field), fields.get(field), Comparison.IN, wanted.get(field))));
      Split split =
          table.table().planSplits(table.table().version(), filter, Long.MAX_VALUE).get(0);
      List<String> ids = new ArrayList<>();
      try (DocumentReader reader = table.table().read(split, Projection.ALL)) {
        while (reader.next()) {
          ids.add(new String(reader.id(), UTF_8));
        }
        assertThat(reader.progress()).as(field).isLessThan(0.1f);
      }
      // Text could match an INT after a conversion.
      assertThat(ids)
          .as(field)
          .isEqualTo(field.equals("n") ? List.of("k1000009", "k1070001") : List.of("k1070001"));
    }
  }

  @Test
  void aConditionSkipsBlocksOfEveryFileAndWholeFiles() throws IOException {
    Documents table = create(IdType.STRING, FIELDS);
    int rows = 8 * ColumnFileWriter.BLOCK_ROWS;
    for (int run = 0; run < 2; run++) {
      int own = run;
      table.upsert(
          IntStream.range(0, rows)
              .mapToObj(i -> map("_id", "k" + (1_000_000 + 2 * i + own), "n", i, "run", own))
              .toList());
    }
    Shape number = Shape.of(Type.INT);
    Filter both = LocalTables.where("n", number, Comparison.IN, 20_000L);
    Filter newer = LocalTables.where("run", number, Comparison.GREATER, 0L);

    try (DocumentReader reader = table.table().read(plan(table, both).get(0), Projection.ALL)) {
      assertThat(List.of(reader.next(), reader.next(), reader.next()))
          .containsExactly(true, true, false);
      assertThat(reader.progress()).isEqualTo(1f / 8);
    }
    assertThat(ScanTask.of(LocalTables.internalsOf(root), plan(table, newer).get(0)).files)
        .map(DataFile::snapshotId)
        .containsExactly(2L);
    assertThat(plan(table, LocalTables.where("run", number, Comparison.GREATER, 1L))).isEmpty();
    assertThat(plan(table, LocalTables.where("absent", number, Comparison.NOT_NULL))).isEmpty();
  }

  @Test
  void onlyProjectedMembersAreRead() throws IOException {
    Shape pair = Shape.struct(Map.of("a", Shape.of(Type.INT), "b", Shape.of(Type.INT)));
    Documents table = create(IdType.STRING, Map.of("one", pair, "many", Shape.arrayOf(pair)));
    table.upsert(
        List.of(map("_id", "k", "one", map("a", 1, "b", 2), "many", List.of(map("a", 3, "b", 4)))));

    assertThat(
            table.read(
                1, Filter.ALL, Projection.of(List.of(List.of("one", "A"), List.of("many", "b")))))
        .containsExactly(map("one", map("a", 1), "many", List.of(map("b", 4))));
  }

  @Test
  void filesThatAllOverlapGiveSplitsOfEqualSize() throws IOException {
    Documents table = create(IdType.STRING, FIELDS);
    WriteId write = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    for (int part = 0; part < 3; part++) {
      int own = part;
      parts.add(
          table.stage(
              write,
              IntStream.range(0, IDS)
                  .mapToObj(
                      i -> map("_id", "url/".repeat(20) + (3 * i + own), "n", random.nextInt()))
                  .toList()));
    }
    table.table().commit(write, parts, CommitMode.UPSERT);
    long bytes = table.table().planSplits(1, Filter.ALL, Long.MAX_VALUE).get(0).bytes();

    List<Split> splits = table.table().planSplits(1, Filter.ALL, bytes / 5 + 1);

    assertThat(splits).hasSize(5);
    Set<Object> ids = new HashSet<>();
    for (Split split : splits) {
      List<Map<String, Object>> documents = table.read(List.of(split), Projection.ALL);
      // A cut can be off by one block of each file.
      assertThat(documents.size()).isCloseTo(3 * IDS / 5, within(3 * 4096));
      assertThat(documents.stream().allMatch(document -> ids.add(document.get("_id")))).isTrue();
    }
    assertThat(ids.size()).isEqualTo(3 * IDS);
  }

  private static List<Split> plan(Documents table, Filter filter) throws IOException {
    return table.table().planSplits(table.table().version(), filter, Long.MAX_VALUE);
  }

  private Documents create(IdType idType, Map<String, Shape> fields) throws IOException {
    DocumentStore store = Stores.open(root.toString(), new Configuration());
    return new Documents(
        store.create(TablePath.parse("/t"), idType, fields, TableOptions.DEFAULT).orElseThrow(),
        fields);
  }

  private void checkRandomRanges(Documents table, int count) throws IOException {
    List<IdRange> ranges = new ArrayList<>();
    Map<Integer, Map<String, Object>> wanted = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      int from = random.nextInt(IDS);
      int until = from + 1 + random.nextInt(6000 / count);
      ranges.add(new IdRange(id(from), id(until)));
      wanted.putAll(expected.subMap(from, until));
    }

    assertThat(table.read(table.table().version(), Filter.of(IdSet.of(ranges)), Projection.ALL))
        .isEqualTo(new ArrayList<>(wanted.values()));
  }

  private static float fractionRead(Documents table, int id) throws IOException {
    try (DocumentReader reader = table.table().read(splits(table, id).get(0), Projection.ALL)) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.next()).isFalse();
      return reader.progress();
    }
  }

  private static List<Split> splits(Documents table, int id) throws IOException {
    Filter one = Filter.of(IdSet.of(List.of(IdRange.only(id(id)))));
    return plan(table, one);
  }

  private Map<String, Object> document(int number, IdType idType) {
    byte[] id = id(number);
    Map<String, Object> document =
        map("_id", idType == IdType.STRING ? new String(id, UTF_8) : ByteBuffer.wrap(id));
    document.put("n", random.nextInt(50) == 0 ? "no INT" : (Object) random.nextInt());
    if (random.nextBoolean()) {
      document.put("text", Long.toString(random.nextLong()).repeat(random.nextInt(20)));
    }
    if (random.nextInt(4) > 0) {
      List<String> tags = Collections.nCopies(random.nextInt(6), Long.toString(random.nextLong()));
      document.put("items", Collections.nCopies(random.nextInt(3), map("tags", tags)));
    }
    return document;
  }

  /** The upper half starts with a byte that is negative in Java. */
  private static byte[] id(int number) {
    return ((number < IDS / 2 ? "k" : "é") + (1_000_000 + number)).getBytes(UTF_8);
  }
}
