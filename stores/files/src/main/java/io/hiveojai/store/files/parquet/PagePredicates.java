package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Translates a filter into Paimon's predicates, by which Parquet skips row groups and pages. They
 * may let more rows pass than the filter does. An empty Optional here lets every row pass.
 */
final class PagePredicates {
  /** Parquet walks a predicate by recursion, so no list of alternatives is longer than this. */
  private static final int ALTERNATIVES = 256;

  private final RowType columns;
  private final PredicateBuilder builder;

  PagePredicates(RowType columns) {
    this.columns = columns;
    builder = new PredicateBuilder(columns);
  }

  /** Returns predicates that must all hold. A row with overflow always passes the condition. */
  List<Predicate> of(@Nullable IdSet ids, Condition condition, ParquetScan scan) {
    List<Predicate> all = new ArrayList<>();
    if (ids != null) {
      ofIds(ids.ranges()).ifPresent(all::add);
    }
    int overflow = columns.getFieldIndex(ParquetColumns.OVERFLOW);
    condition
        .fold(test -> ofTest(test, scan), PagePredicates::allOf, PagePredicates::anyOf)
        .map(
            typed -> overflow < 0 ? typed : PredicateBuilder.or(typed, builder.isNotNull(overflow)))
        .ifPresent(all::add);
    return all;
  }

  private Optional<Predicate> ofIds(List<IdRange> ranges) {
    int id = columns.getFieldIndex(FieldNames.ID);
    int step = 1 + ranges.size() / ALTERNATIVES;
    List<Optional<Predicate>> alternatives = new ArrayList<>();
    for (int first = 0; first < ranges.size(); first += step) {
      IdRange last = ranges.get(Math.min(first + step, ranges.size()) - 1);
      alternatives.add(
          allOf(
              Arrays.asList(
                  literal(id, ranges.get(first).from())
                      .map(from -> builder.greaterOrEqual(id, from)),
                  literal(id, last.until()).map(until -> builder.lessThan(id, until)))));
    }
    return anyOf(alternatives);
  }

  private Optional<Predicate> ofTest(FieldTest test, ParquetScan scan) {
    List<String> path = scan.columnOf(test);
    if (path == null || path.size() > 1) {
      return Optional.empty();
    }
    int column = columns.getFieldIndex(path.get(0));
    switch (test.comparison()) {
      case IS_NULL:
        return Optional.of(builder.isNull(column));
      case NOT_NULL:
      case NOT_EQUAL:
        return Optional.of(builder.isNotNull(column));
      case IN:
        return anyOf(
            test.values().stream()
                .limit(ALTERNATIVES + 1)
                .map(value -> literal(column, value).map(known -> builder.equal(column, known)))
                .collect(Collectors.toList()));
      default:
        return literal(column, test.values().get(0))
            .map(bound -> compare(test.comparison(), column, bound));
    }
  }

  private Predicate compare(Comparison comparison, int column, Object bound) {
    switch (comparison) {
      case LESS:
        return builder.lessThan(column, bound);
      case AT_MOST:
        return builder.lessOrEqual(column, bound);
      case GREATER:
        return builder.greaterThan(column, bound);
      default:
        return builder.greaterOrEqual(column, bound);
    }
  }

  /** Empty if statistics cannot decide: those of floats omit NaN, and timestamps have none. */
  private Optional<Object> literal(int column, @Nullable Object value) {
    if (value == null) {
      return Optional.empty();
    }
    Shape shape = ParquetColumns.shapeOf(columns.getTypeAt(column));
    switch (shape.type()) {
      case STRING:
        byte[] bytes = (byte[]) value;
        // Paimon hands Parquet a String, which would move a bound that is not UTF-8.
        BinaryString text = BinaryString.fromString(new String(bytes, StandardCharsets.UTF_8));
        return Arrays.equals(text.toBytes(), bytes) ? Optional.of(text) : Optional.empty();
      case BINARY:
      case LONG:
        return Optional.of(value);
      case INT:
      case DATE:
        long number = (Long) value;
        return number == (int) number ? Optional.of((int) number) : Optional.empty();
      case DECIMAL:
        return Optional.ofNullable(
            Decimal.fromBigDecimal(
                BigDecimal.valueOf((Long) value, shape.scale()), shape.precision(), shape.scale()));
      default:
        return Optional.empty();
    }
  }

  private static Optional<Predicate> allOf(List<Optional<Predicate>> parts) {
    List<Predicate> known = known(parts);
    return known.isEmpty() ? Optional.empty() : Optional.of(PredicateBuilder.and(known));
  }

  private static Optional<Predicate> anyOf(List<Optional<Predicate>> parts) {
    List<Predicate> known = known(parts);
    return known.isEmpty() || known.size() < parts.size() || known.size() > ALTERNATIVES
        ? Optional.empty()
        : Optional.of(PredicateBuilder.or(known));
  }

  private static List<Predicate> known(List<Optional<Predicate>> parts) {
    return parts.stream()
        .filter(Optional::isPresent)
        .map(Optional::get)
        .collect(Collectors.toList());
  }
}
