package io.hiveojai.store.files.parquet;

import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.id.IdRange;
import java.util.List;
import java.util.function.IntPredicate;
import org.ojai.Value.Type;

/** Compiles a condition into a predicate on rows, so that rows that fail are never converted. */
final class RowPredicates {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private RowPredicates() {}

  /** The predicate is valid only for rows without overflow. */
  static IntPredicate of(DataFileScan scan, ValueVector fields) {
    return scan.condition.fold(
        test -> of(test, scan, fields),
        all -> junction(all.toArray(new IntPredicate[0]), false),
        any -> junction(any.toArray(new IntPredicate[0]), true));
  }

  /**
   * Combines tests, stopping at the first that gives {@code decisive}: true for OR, false for AND.
   */
  private static IntPredicate junction(IntPredicate[] parts, boolean decisive) {
    return row -> {
      for (IntPredicate part : parts) {
        if (part.test(row) == decisive) {
          return decisive;
        }
      }
      return !decisive;
    };
  }

  private static IntPredicate of(FieldTest test, DataFileScan scan, ValueVector fields) {
    boolean wantsNull = test.comparison() == Comparison.IS_NULL;
    List<String> column = scan.columnOf(test);
    if (column == null) {
      boolean mayPass = wantsNull || !scan.lacksFieldOf(test);
      return row -> mayPass;
    }
    ValueVector vector = fields.at(column);
    if (wantsNull || test.comparison() == Comparison.NOT_NULL) {
      return row -> vector.nulls[row] == wantsNull;
    }
    IntPredicate passes = compare(test.comparison(), orderOf(test, vector), test.values().size());
    return test.shape().type() == Type.DOUBLE
        ? row -> !vector.nulls[row] && (Double.isNaN(vector.doubles[row]) || passes.test(row))
        : row -> !vector.nulls[row] && passes.test(row);
  }

  private static IntPredicate compare(Comparison comparison, Order order, int values) {
    switch (comparison) {
      case IN:
        return row -> isAmong(row, order, values);
      case NOT_EQUAL:
        return row -> order.compare(row, 0) != 0;
      case LESS:
        return row -> order.compare(row, 0) < 0;
      case AT_MOST:
        return row -> order.compare(row, 0) <= 0;
      case GREATER:
        return row -> order.compare(row, 0) > 0;
      default:
        return row -> order.compare(row, 0) >= 0;
    }
  }

  private static boolean isAmong(int row, Order order, int values) {
    for (int low = 0, high = values - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int sign = order.compare(row, middle);
      if (sign == 0) {
        return true;
      }
      low = sign > 0 ? middle + 1 : low;
      high = sign < 0 ? middle - 1 : high;
    }
    return false;
  }

  private static Order orderOf(FieldTest test, ValueVector vector) {
    Type type = test.shape().type();
    if (type == Type.STRING || type == Type.BINARY) {
      byte[][] values =
          test.values().stream()
              .map(byte[].class::cast)
              .sorted(IdRange::compare)
              .toArray(byte[][]::new);
      return (row, i) -> vector.compareBytes(row, values[i], 0, values[i].length);
    }
    if (type == Type.DOUBLE) {
      // Adding zero turns -0.0 into 0.0, which Double.compare would otherwise tell apart.
      double[] values =
          test.values().stream().mapToDouble(value -> (Double) value + 0.0).sorted().toArray();
      return (row, i) -> Double.compare(vector.doubles[row] + 0.0, values[i]);
    }
    long[] values = test.values().stream().mapToLong(Long.class::cast).sorted().toArray();
    if (type == Type.TIMESTAMP) {
      return (row, i) -> {
        int bySecond = Long.compare(vector.longs[row], Math.floorDiv(values[i], NANOS_PER_SECOND));
        return bySecond != 0
            ? bySecond
            : Long.compare(vector.nanos[row], Math.floorMod(values[i], NANOS_PER_SECOND));
      };
    }
    return (row, i) -> Long.compare(vector.longs[row], values[i]);
  }

  /** Compares a row's value with one of the test's, which are in ascending order. */
  private interface Order {
    int compare(int row, int value);
  }
}
