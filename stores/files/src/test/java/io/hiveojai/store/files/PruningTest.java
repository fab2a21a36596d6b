package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.Shape;
import io.hiveojai.store.DocumentReader;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdRange;
import io.hiveojai.store.IdType;
import io.hiveojai.store.Projection;
import io.hiveojai.store.Split;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ojai.Value.Type;

/** Filters on files of many pages, whose nested columns break their pages at other rows. */
class PruningTest {
  private static final int IDS = 130_000;
  private static final Map<String, Shape> FIELDS =
      Map.of(
          "n", Shape.of(Type.INT),
          "text", Shape.of(Type.STRING),
          "items",
              Shape.arrayOf(Shape.struct(Map.of("tags", Shape.arrayOf(Shape.of(Type.STRING))))));

  @TempDir Path root;

  private final Random random = new Random(1);
  private final TreeMap<Integer, Map<String, Object>> expected = new TreeMap<>();

  @ParameterizedTest
  @EnumSource(IdType.class)
  void pagesAreSkippedAndTheRestIsReadRight(IdType idType) throws IOException {
    DocumentStore store = DocumentStore.at(root.toString(), new Configuration());
    Documents table =
        new Documents(store.create(TablePath.parse("/t"), idType, FIELDS).orElseThrow(), FIELDS);

    // One file, and then a second one over it.
    for (int step : new int[] {1, 7}) {
      List<Map<String, Object>> documents = new ArrayList<>();
      for (int i = 0; i < IDS; i += step) {
        expected.put(i, document(i, idType));
        documents.add(expected.get(i));
      }
      table.upsert(documents);

      assertThat(shareRead(table, IDS - 30_000)).isLessThan(0.4f);
      assertThat(splits(table, IDS)).isEmpty();
      for (int ranges : new int[] {1, 1, 1, 2, 2, 3, 3, 600}) {
        checkRandomRanges(table, ranges);
      }
    }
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

    assertThat(table.read(table.table().version(), Filter.ofIds(ranges), Projection.ALL))
        .isEqualTo(new ArrayList<>(wanted.values()));
  }

  private static float shareRead(Documents table, int id) throws IOException {
    try (DocumentReader reader = table.table().read(splits(table, id).get(0), Projection.ALL)) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.next()).isFalse();
      return reader.progress();
    }
  }

  private static List<Split> splits(Documents table, int id) throws IOException {
    Filter one = Filter.ofIds(List.of(IdRange.only(id(id))));
    return table.table().planSplits(table.table().version(), one);
  }

  private Map<String, Object> document(int number, IdType idType) {
    byte[] id = id(number);
    Map<String, Object> document =
        map("_id", idType == IdType.STRING ? new String(id, UTF_8) : ByteBuffer.wrap(id));
    document.put("n", random.nextInt(50) == 0 ? "in the overflow" : (Object) random.nextInt());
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
