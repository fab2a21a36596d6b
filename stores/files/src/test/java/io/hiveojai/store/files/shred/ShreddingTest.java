package io.hiveojai.store.files.shred;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.Limits;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.ListVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.Encoded;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.MixedDocuments;
import io.hiveojai.store.files.columns.ColumnFile;
import io.hiveojai.store.files.layout.ColumnFooter;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Documents at the limits of a file's layout come back exactly. */
class ShreddingTest {
  private static final int BLOCK = ColumnFileWriter.BLOCK_ROWS;
  private static final long SEED = Long.getLong("test.seed", 1);

  @TempDir Path store;
  private final Random random = new Random(SEED);

  @Test
  void documentsThatOutgrowTheLayoutStartANewFile() throws IOException {
    check(5 * BLOCK, i -> i < BLOCK ? map("a", i) : map("b", map("c", i), "a", "text"));

    assertThat(LocalTables.dataFilesIn(store)).hasSize(2);
  }

  @Test
  void aColumnMayBeMissingFromWholeBlocksAndStripes() throws IOException {
    check(
        34 * BLOCK,
        i -> i / BLOCK % 33 == 0 ? map("list", List.of(map("s", "v" + i / 2000))) : map());
  }

  @Test
  void aDictionaryFillsUpInTheMiddleOfAPage() throws IOException {
    check(3 * BLOCK, i -> map("text", i % 2 == 0 ? "often" : i + "x".repeat(i % 150)));
  }

  @Test
  void aDictionaryIsGivenUpOrNeededOnlyByALaterPage() throws IOException {
    check(
        2 * BLOCK + 9,
        i -> map("unique", "u" + i % BLOCK, "late", i < 500 || i > BLOCK ? "v" + i % 600 : null));
  }

  @Test
  void thereAreMoreKeysThanColumns() throws IOException {
    check(
        3,
        i ->
            map("in", keys(999, i), "also", keys(1001, i), "top", keys(999, 0), "x", keys(999, 0)));
    check(3, i -> keys(5000, i * 100));
  }

  @Test
  void aPathHasMoreTypesThanBranches() throws IOException {
    BigInteger large = BigInteger.ONE.shiftLeft(63);
    check(300, i -> map("d", new BigDecimal(large.add(BigInteger.valueOf(i % 3 - 1)), i / 3 - 30)));
  }

  @Test
  void nestingGoesDeeperThanColumnsDo() throws IOException {
    check(
        20,
        i -> {
          Object value = i;
          for (int depth = 0; depth < (i < 10 ? 18 + i : Limits.NESTING - 1); depth++) {
            value = (depth + i) % 3 == 0 ? List.of(value) : map("k", value);
          }
          return map("k", value);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 40})
  void aMapWithARepeatedKeyStaysOutOfTheColumnsOfMaps(int between) throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (int i = 0; i < 100; i++) {
      documents.put("k" + i, Encoded.of(map("m", keys(2, 2 * i))));
    }
    Map<String, Object> repeating = new LinkedHashMap<>(map("x", 1));
    repeating.putAll(keys(between, 0));
    repeating.put("y", 2);
    byte[] encoded = Encoded.of(map("m", repeating)).array();
    encoded[new String(encoded, ISO_8859_1).lastIndexOf('y')] = 'x';
    documents.put("z", ByteBuffer.wrap(encoded));
    check(documents);

    DocumentTable table = LocalTables.open(store, "0").table();
    Split split = table.planSplits(1, Filter.ALL, Long.MAX_VALUE).get(0);
    try (DocumentReader reader = table.read(split, Projection.ALL)) {
      UnionVector maps = reader.nextBatch(BLOCK).get(0).documents().fields().member(1);
      assertThat(maps.branch(maps.tag(99))).isInstanceOf(ListVector.class);
      assertThat(maps.branch(maps.tag(100))).isNotInstanceOf(ListVector.class);
    }
  }

  @Test
  void sparseKeysOfMixedTypesInManyMapsAreData() throws IOException {
    check(200, i -> map("list", sparseMaps(100, 500)));

    Layout list = footer().layout.children.get(1).children.get(0);
    assertThat(list.content().children.get(0).kind).isEqualTo(Layout.Kind.MAP);
  }

  @Test
  void manyTagsEndABlockEvenInTheSample() throws IOException {
    check(300, i -> map("list", i == 0 ? List.of(keys(32, 0)) : sparseMaps(1000, 32)));

    assertThat(footer().blocks()).isEqualTo(2);
  }

  @Test
  void oneDocumentCannotHaveAnyNumberOfTags() throws IOException {
    check(BLOCK + 1, i -> map("list", sparseMaps(i < BLOCK ? 1 : 200_000, 500)));

    assertThat(footer().memoryFor(Projection.ALL)).isLessThan(80 << 20);
  }

  @Test
  void aTreeHasMorePathsThanAreCounted() throws IOException {
    check(2, i -> map("tree", tree(15), "list", List.of(map("n", i))));
  }

  @Test
  void textMayBeInvalidUtf8() throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (int i = 0; i < 20; i++) {
      byte[] encoded = Encoded.of(map("a", "v??", "b", map("c", i))).array();
      encoded[new String(encoded, ISO_8859_1).indexOf("??") + i % 2] = (byte) 0xFF;
      documents.put("k" + i, ByteBuffer.wrap(encoded));
    }
    check(documents);
  }

  @Test
  void largeDocumentsEndTheirBlocksEarly() throws IOException {
    check(5, i -> map("n", i, "text", "ab".repeat(i * 600_000)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 9, 200, BLOCK, BLOCK + 1})
  void randomDocuments(int count) throws IOException {
    MixedDocuments documents = new MixedDocuments(random.nextInt() + count);
    check(count, i -> documents.next(0));
  }

  private List<Map<String, Object>> sparseMaps(int count, int keys) {
    return random.ints(count, 0, keys).mapToObj(key -> keys(1, key)).toList();
  }

  private static Object tree(int depth) {
    return depth == 0 ? List.of(1) : map("l", tree(depth - 1), "r", tree(depth - 1));
  }

  private ColumnFooter footer() throws IOException {
    return ColumnFile.footerOf(LocalTables.dataFilesIn(store).get(0));
  }

  private static Map<String, Object> keys(int count, int first) {
    Map<String, Object> map = new LinkedHashMap<>();
    IntStream.range(first, first + count).forEach(i -> map.put("k" + i, i % 2 == 0 ? i : "s"));
    return map;
  }

  private void check(int count, IntFunction<Map<String, Object>> document) throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      documents.put("k" + (1_000_000 + i), Encoded.of(document.apply(i)));
    }
    check(documents);
  }

  private void check(Map<String, ByteBuffer> documents) throws IOException {
    Damage.storeAt(store).create(LocalTables.PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT);
    DocumentTable table = LocalTables.open(store, "0").table();
    Encoded.upsert(table, documents);
    List<Split> splits = table.planSplits(table.version(), Filter.ALL, Long.MAX_VALUE);
    Encoded.assertSame(Encoded.read(table, splits, Projection.ALL), documents, "seed " + SEED);
  }
}
