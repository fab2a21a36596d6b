package io.hiveojai.store.files.read;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.Encoded;
import io.hiveojai.store.files.Fields;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value.Type;

/** No filter loses a document that must pass, whether bounds, an index or the rows decide. */
class RandomFilterTest {
  private static final long SEED = Long.getLong("test.seed", 1);
  private static final int BLOCK = ColumnFileWriter.BLOCK_ROWS;
  private static final List<Shape> SHAPES =
      List.of(
          Shape.of(Type.BYTE),
          Shape.of(Type.INT),
          Shape.of(Type.LONG),
          Shape.of(Type.DOUBLE),
          Shape.of(Type.STRING),
          Shape.of(Type.BINARY),
          Shape.of(Type.BOOLEAN),
          Shape.of(Type.DATE),
          Shape.of(Type.TIMESTAMP),
          Shape.decimal(5, 2));

  /** The last two are in no layout, and in a map whose keys are data. */
  private static final List<List<String>> PATHS =
      List.of(List.of("a"), List.of("B"), List.of("in", "c"), List.of("rare"), List.of("by", "u7"));

  @TempDir Path store;
  private Random random;
  private final TreeMap<String, Map<String, Object>> documents = new TreeMap<>();

  /** Each path's usual shape, and each value that was written there. */
  private final Map<List<String>, Shape> usual = new HashMap<>();

  private final Map<List<String>, List<Object>> written = new HashMap<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void withAndWithoutIndexes(int round) throws IOException {
    random = new Random(1000 * SEED + round);
    for (int i = 0; i < PATHS.size(); i++) {
      usual.put(PATHS.get(i), SHAPES.get((3 * round + i) % SHAPES.size()));
      written.put(PATHS.get(i), new ArrayList<>());
    }
    DocumentTable table = LocalTables.create(store, TableOptions.DEFAULT, "64m").table();
    write(table, 1);
    write(table, 50);
    long unindexed = table.version();
    table.setIndexes(PATHS);
    assertThat(LocalTables.dataFilesIn(store)).anyMatch(file -> file.index() != null);

    for (int i = 0; i < 50; i++) {
      Condition condition =
          switch (random.nextInt(6)) {
            case 0 -> Condition.allOf(List.of(test(), test()));
            case 1 -> Condition.anyOf(List.of(test(), test()));
            default -> test();
          };
      Set<String> wanted = new HashSet<>();
      documents.forEach(
          (id, document) -> {
            if (condition.<Boolean>fold(
                test -> FieldTestOracle.mustPass(test, document),
                all -> !all.contains(false),
                any -> any.contains(true))) {
              wanted.add(id);
            }
          });
      check(table, unindexed, condition, wanted);
      check(table, table.version(), condition, wanted);
    }
  }

  @Tag("full")
  @RepeatedTest(20)
  void manyTimes(RepetitionInfo repetition) throws IOException {
    withAndWithoutIndexes(10 + repetition.getCurrentRepetition());
  }

  private void check(DocumentTable table, long version, Condition condition, Set<String> wanted)
      throws IOException {
    Set<String> lost = new HashSet<>(wanted);
    Projection projection = Projection.of(random.nextBoolean() ? condition.paths() : List.of());
    for (Split split : table.planSplits(version, Filter.of(condition), Long.MAX_VALUE)) {
      try (DocumentReader reader = table.read(split, projection)) {
        while (reader.next()) {
          lost.remove(new String(reader.id(), UTF_8));
        }
      }
    }
    assertThat(lost.stream().limit(3).map(documents::get))
        .as("seed %d, version %d, %s", SEED, version, show(condition))
        .isEmpty();
  }

  private static String show(Condition condition) {
    return condition.fold(
        test ->
            String.format(
                "%s %s %s %s",
                test.path(),
                test.shape().type(),
                test.comparison(),
                Arrays.deepToString(test.values().toArray())),
        all -> "all of " + all,
        any -> "any of " + any);
  }

  private void write(DocumentTable table, int step) throws IOException {
    Map<String, ByteBuffer> encoded = new TreeMap<>();
    for (int i = 0; i < 2 * BLOCK + 500; i += step) {
      Fields document = new Fields();
      for (List<String> path : PATHS.subList(0, 3)) {
        addTo(document, path, i);
      }
      if (i > BLOCK && random.nextInt(1500) == 0) {
        addTo(document, PATHS.get(3), i);
      }
      if (i % 20 == 0) {
        addTo(document, random.nextInt(100) == 0 ? PATHS.get(4) : List.of("by", "v" + i), i);
      }
      documents.put("k" + (10_000 + i), document);
      encoded.put("k" + (10_000 + i), Encoded.of(document));
    }
    Encoded.upsert(table, encoded);
  }

  /** Oddities are so few that a block often has only one, which alone must keep it in the scan. */
  private void addTo(Fields document, List<String> path, int row) {
    Shape shape = usual.getOrDefault(path, SHAPES.get(1));
    int oddity = random.nextInt(12_000);
    Object value =
        switch (oddity) {
          case 0, 1, 2 -> value(pick(SHAPES), row);
          case 3, 4 -> edge(shape);
          case 5 -> edge(pick(SHAPES));
          case 6 -> pick(List.of(List.of(), map("c", 1), 1.5f, Duration.ZERO, "7", "07"));
          default -> oddity % 20 == 0 ? null : value(shape, row);
        };
    written.getOrDefault(path, new ArrayList<>()).add(value);
    String key = path.get(path.size() - 1);
    Fields parent = path.size() == 1 ? document : new Fields();
    if (oddity % 20 != 19) {
      parent.add(oddity == 7 ? key.toUpperCase(Locale.ROOT) : key.toLowerCase(Locale.ROOT), value);
    }
    if (oddity == 8 || oddity == 9) {
      parent.add(oddity == 8 ? key.toUpperCase(Locale.ROOT) : key, value(shape, 0));
    }
    if (parent != document) {
      document.add(path.get(0), oddity == 10 ? List.of(parent) : oddity == 11 ? "text" : parent);
    }
  }

  /** Values grow with their rows, so that the blocks' bounds differ. */
  private Object value(Shape shape, int row) {
    int n = row / 100 - 40 + random.nextInt(3);
    return switch (shape.type()) {
      case BYTE -> (byte) n;
      case INT -> n * 1000 + random.nextInt(1000);
      case LONG -> n * 100_000_000L;
      case DOUBLE -> n / 4.0;
      case STRING -> row < BLOCK ? Integer.toString(n) : "x".repeat(31) + (char) ('A' + n / 9) + n;
      case BINARY -> {
        byte[] bytes = new byte[30 + n % 2 + 40 * (row / BLOCK)];
        Arrays.fill(bytes, (byte) 0xFF);
        bytes[bytes.length - 1] = (byte) n;
        yield ByteBuffer.wrap(bytes);
      }
      case BOOLEAN -> row > BLOCK + 100;
      case DATE -> LocalDate.ofEpochDay(n);
      case TIMESTAMP -> Instant.ofEpochSecond(n / 30, 1000 + n);
      default -> BigDecimal.valueOf(n, 2);
    };
  }

  private Object edge(Shape shape) {
    return pick(
        switch (shape.type()) {
          case BYTE, INT, LONG ->
              List.of(-128, 128, 1L << 31, Integer.MIN_VALUE, (1L << 53) + 1, Long.MIN_VALUE);
          case DOUBLE -> List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e300, 3, 1L << 60);
          case STRING -> List.of("", "😀", "-0", "x".repeat(32), 12);
          case DECIMAL ->
              List.of(new BigDecimal("1000.00"), new BigDecimal("0.1"), BigDecimal.TEN.pow(30));
          default -> List.of(value(shape, 0), value(shape, 3 * BLOCK));
        });
  }

  private Condition test() {
    List<String> path = pick(PATHS);
    Shape shape = random.nextInt(3) == 0 ? pick(SHAPES) : usual.get(path);
    Comparison comparison =
        random.nextBoolean() ? Comparison.IN : pick(List.of(Comparison.values()));
    int count =
        switch (comparison) {
          case IS_NULL, NOT_NULL -> 0;
          case IN -> 1 + random.nextInt(3);
          default -> 1;
        };
    List<Object> constants = new ArrayList<>();
    while (constants.size() < count) {
      Object value =
          switch (random.nextInt(4)) {
            case 0 -> edge(shape);
            case 1 -> value(shape, random.nextInt(3 * BLOCK));
            default -> written.get(path).isEmpty() ? null : pick(written.get(path));
          };
      Optional.ofNullable(FieldTestOracle.constantOf(value, shape)).ifPresent(constants::add);
    }
    return Condition.of(new FieldTest(path, shape, comparison, constants));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
