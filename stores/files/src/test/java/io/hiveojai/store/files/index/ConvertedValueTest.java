package io.hiveojai.store.files.index;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ojai.Value.Type;

/** Looks up a value that is stored as another type than its column has. */
class ConvertedValueTest {
  private static final List<String> PATH = List.of("v");
  private static final Shape INT = Shape.of(Type.INT);
  private static final Shape LONG = Shape.of(Type.LONG);
  private static final Shape DOUBLE = Shape.of(Type.DOUBLE);
  private static final Shape TEXT = Shape.of(Type.STRING);
  private static final Shape DATE = Shape.of(Type.DATE);
  private static final Shape TIMESTAMP = Shape.of(Type.TIMESTAMP);
  private static final Shape PRICE = Shape.decimal(5, 2);
  private static final long SECOND = 1_000_000_000;
  private static final long DAY = 86_400 * SECOND;

  @TempDir Path store;

  static Stream<Arguments> exact() {
    return Stream.of(
        arguments("1970-01-02T00:00:05.25", TIMESTAMP, DAY + 5 * SECOND + SECOND / 4),
        arguments("1970-01-02 02:00:00+02:00", TIMESTAMP, DAY),
        arguments("19691231T235959Z", TIMESTAMP, -SECOND),
        arguments("1970-01-02", TIMESTAMP, DAY),
        arguments("1970-01-03", DATE, 2L),
        arguments("9999-12-31T00:00:00Z", DATE, 2_932_896L),
        arguments("1970-01-03", TEXT, "1970-01-03".getBytes(UTF_8)),
        arguments(LocalDate.ofEpochDay(-1), TIMESTAMP, -DAY),
        arguments(Instant.ofEpochSecond(86_400), DATE, 1L),
        arguments(34.0, INT, 34L),
        arguments(-0.0, INT, 0L),
        arguments(3e9, LONG, 3_000_000_000L),
        arguments(new BigDecimal("34.00"), INT, 34L),
        arguments(999.99, PRICE, 99_999L),
        arguments(-0.07, PRICE, -7L),
        arguments(12.5, PRICE, 1250L),
        arguments(12, PRICE, 1200L),
        arguments("12", PRICE, 1200L),
        arguments(new BigDecimal("1.100"), PRICE, 110L),
        arguments(
            BigDecimal.valueOf((1L << 56) + 1, 1), Shape.decimal(18, 2), 10 * (1L << 56) + 10),
        arguments(new BigDecimal("0.1"), DOUBLE, 0.1),
        arguments(0.1 + 0.2, DOUBLE, 0.1 + 0.2),
        arguments(3_000_000_000L, DOUBLE, 3e9));
  }

  /** A column rounds these, refuses them, or reads them as the table's properties say. */
  static Stream<Arguments> doubtful() {
    return Stream.of(
        arguments("1970-02-30", DATE),
        arguments("1970-01-02T00:00:01", DATE),
        arguments(Instant.ofEpochSecond(86_400, 1), DATE),
        arguments("19700102", TIMESTAMP),
        arguments("00010102", TIMESTAMP),
        arguments("1/2/1970", TIMESTAMP),
        arguments(86_400, TIMESTAMP),
        arguments(LocalDate.ofEpochDay(1), TEXT),
        arguments(34.0, TEXT),
        arguments(34.5, INT),
        arguments(3e9, INT),
        arguments(1e19, LONG),
        arguments(Double.NaN, INT),
        arguments(1.005, PRICE),
        arguments(0.1 + 0.2, PRICE),
        arguments(1000.0, PRICE),
        arguments(1000, PRICE),
        arguments(Double.POSITIVE_INFINITY, PRICE),
        arguments((1L << 53) + 1, DOUBLE));
  }

  @ParameterizedTest
  @MethodSource("exact")
  void onlyItsOwnConstantFindsAValueThatConvertsExactly(Object value, Shape shape, Object constant)
      throws IOException {
    Documents table = tableWith(value);

    assertThat(isRead(table, equalTo(shape, constant).withIsoTimes())).isTrue();
    assertThat(isRead(table, equalToAnother(shape).withIsoTimes())).isFalse();
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void anyOtherValueIsLeftToHive(Object value, Shape shape) throws IOException {
    assertThat(isRead(tableWith(value), equalToAnother(shape).withIsoTimes())).isTrue();
  }

  @Test
  void isoTextIsLeftToACallerWithPatternsOfItsOwn() throws IOException {
    Documents table = tableWith("1970-01-02");

    assertThat(isRead(table, equalToAnother(DATE))).isTrue();
    assertThat(isRead(table, equalToAnother(TIMESTAMP))).isTrue();
  }

  /** The other documents lack the field, and make the file large enough for an index. */
  private Documents tableWith(Object value) throws IOException {
    Documents table =
        LocalTables.create(store, TableOptions.DEFAULT.withIndexes(List.of(PATH)), "64m");
    table.upsert(
        IntStream.rangeClosed(0, ColumnFileWriter.BLOCK_ROWS)
            .<Map<String, Object>>mapToObj(
                row -> row == 0 ? map("_id", "a", "v", value) : map("_id", "k" + row))
            .toList());
    return table;
  }

  private static boolean isRead(Documents table, FieldTest test) throws IOException {
    return table
        .read(table.table().version(), Filter.of(Condition.of(test)), Projection.ALL)
        .stream()
        .anyMatch(document -> document.get("_id").equals("a"));
  }

  private static FieldTest equalToAnother(Shape shape) {
    Map<Shape, Object> constants = Map.of(TEXT, "77".getBytes(UTF_8), DOUBLE, 77.0);
    return equalTo(shape, constants.getOrDefault(shape, 77L));
  }

  private static FieldTest equalTo(Shape shape, Object constant) {
    return new FieldTest(PATH, shape, Comparison.IN, List.of(constant));
  }
}
