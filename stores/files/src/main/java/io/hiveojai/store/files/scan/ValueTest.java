package io.hiveojai.store.files.scan;

import static io.hiveojai.document.text.Digits.EXACT_DOUBLES;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.id.IdRange;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Applies a {@link FieldTest} to stored scalars of one shape. A value is <i>doubtful</i> if the
 * comparison cannot be trusted for it, as for a LONG that does not fit an INT column. It passes.
 */
public abstract class ValueTest {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final Comparison comparison;
  private final int constants;

  private ValueTest(FieldTest test) {
    comparison = test.comparison();
    constants = test.values().size();
  }

  /** Null if values of that shape must be converted before they can be compared. */
  public static @Nullable ValueTest of(FieldTest test, Shape stored) {
    Shape declared = test.shape();
    if (stored.isInteger() && declared.isInteger()) {
      return new OfLongs(test, largestOf(declared.type()));
    } else if (stored.isInteger() && declared.type() == Type.DOUBLE) {
      return new OfDoubles(test);
    } else if (stored.type() != declared.type()) {
      return null;
    }
    switch (declared.type()) {
      case STRING:
      case BINARY:
        return new OfBytes(test);
      case DOUBLE:
        return new OfDoubles(test);
      case TIMESTAMP:
        return new OfTimes(test);
      case BOOLEAN:
      case DATE:
        return new OfLongs(test, Long.MAX_VALUE);
      case DECIMAL:
        return stored.hasSmallDigits() && stored.scale() == declared.scale()
            ? new OfLongs(test, Shape.largestDigits(declared.precision()))
            : null;
      default:
        return null;
    }
  }

  /** The highest value of a type of integer. */
  public static long largestOf(Type type) {
    return type == Type.BYTE
        ? Byte.MAX_VALUE
        : type == Type.SHORT
            ? Short.MAX_VALUE
            : type == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  /** Compares a value with one of the test's constants, which are in ascending order. */
  abstract int compare(ScalarVector values, int index, int constant);

  boolean isDoubtful(ScalarVector values, int index) {
    return false;
  }

  /** Tests the first values of a vector without a dictionary. */
  final void test(ScalarVector values, boolean[] passes, int count) {
    for (int i = 0; i < count; i++) {
      passes[i] = mayPassBetween(values, i, i);
    }
  }

  /** Whether a value from the one at {@code lowest} to that at {@code highest} may pass. */
  public final boolean mayPassBetween(ScalarVector values, int lowest, int highest) {
    if (isDoubtful(values, lowest) || isDoubtful(values, highest)) {
      return true;
    }
    switch (comparison) {
      case IN:
        return hasConstantBetween(values, lowest, highest);
      case NOT_EQUAL:
        return compare(values, lowest, 0) != 0 || compare(values, highest, 0) != 0;
      case LESS:
        return compare(values, lowest, 0) < 0;
      case AT_MOST:
        return compare(values, lowest, 0) <= 0;
      case GREATER:
        return compare(values, highest, 0) > 0;
      case AT_LEAST:
        return compare(values, highest, 0) >= 0;
      default:
        return comparison == Comparison.NOT_NULL;
    }
  }

  private boolean hasConstantBetween(ScalarVector values, int lowest, int highest) {
    int low = 0;
    for (int high = constants; low < high; ) {
      int middle = (low + high) >>> 1;
      int sign = compare(values, lowest, middle);
      if (sign == 0) {
        return true;
      }
      low = sign > 0 ? middle + 1 : low;
      high = sign < 0 ? middle : high;
    }
    return lowest != highest && low < constants && compare(values, highest, low) >= 0;
  }

  private static long[] longsOf(FieldTest test) {
    return test.values().stream().mapToLong(Long.class::cast).sorted().toArray();
  }

  private static final class OfLongs extends ValueTest {
    private final long[] sorted;
    private final long largest;

    OfLongs(FieldTest test, long largest) {
      super(test);
      sorted = longsOf(test);
      this.largest = largest;
    }

    @Override
    int compare(ScalarVector values, int index, int constant) {
      return Long.compare(values.longs[index], sorted[constant]);
    }

    @Override
    boolean isDoubtful(ScalarVector values, int index) {
      return values.longs[index] > largest || values.longs[index] < -largest;
    }
  }

  private static final class OfDoubles extends ValueTest {
    private final double[] sorted;

    OfDoubles(FieldTest test) {
      super(test);
      // Adding zero turns -0.0 into 0.0, which Double.compare would otherwise tell apart.
      sorted = test.values().stream().mapToDouble(value -> (Double) value + 0.0).sorted().toArray();
    }

    @Override
    int compare(ScalarVector values, int index, int constant) {
      double value = values.holdsDoubles() ? values.doubles[index] : (double) values.longs[index];
      return Double.compare(value + 0.0, sorted[constant]);
    }

    @Override
    boolean isDoubtful(ScalarVector values, int index) {
      return values.holdsDoubles()
          ? Double.isNaN(values.doubles[index])
          : values.longs[index] > EXACT_DOUBLES || values.longs[index] < -EXACT_DOUBLES;
    }
  }

  private static final class OfTimes extends ValueTest {
    private final long[] sorted;

    OfTimes(FieldTest test) {
      super(test);
      sorted = longsOf(test);
    }

    @Override
    int compare(ScalarVector values, int index, int constant) {
      int bySecond =
          Long.compare(values.longs[index], Math.floorDiv(sorted[constant], NANOS_PER_SECOND));
      return bySecond != 0
          ? bySecond
          : Long.compare(values.nanos[index], Math.floorMod(sorted[constant], NANOS_PER_SECOND));
    }
  }

  private static final class OfBytes extends ValueTest {
    private final byte[][] sorted;

    OfBytes(FieldTest test) {
      super(test);
      sorted =
          test.values().stream()
              .map(byte[].class::cast)
              .sorted(IdRange::compare)
              .toArray(byte[][]::new);
    }

    @Override
    int compare(ScalarVector values, int index, int constant) {
      return SortedIds.compare(values, index, sorted[constant], 0, sorted[constant].length);
    }
  }
}
