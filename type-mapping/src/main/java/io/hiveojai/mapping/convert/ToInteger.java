package io.hiveojai.mapping.convert;

import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.ojai.Value.Type;

/** Takes any number that is whole and in range. */
abstract class ToInteger extends ToNumber {
  private static final double LONG_RANGE = 0x1p63;
  private static final String KEEP_FRACTION = DECLARE_DOUBLE + " or DECIMAL";

  ToInteger(String typeName) {
    super(typeName);
  }

  /** Stores the number, narrowed, and returns what was stored. */
  abstract long store(long number);

  @Override
  public final void putInteger(Type type, long number) {
    if (store(number) != number) {
      value = null;
      overflow(Long.toString(number));
    }
  }

  @Override
  public final void putFloat(float number) {
    if (!putWhole(number)) {
      refuseFloatingPoint(number, Float.toString(number));
    }
  }

  @Override
  public final void putDouble(double number) {
    if (!putWhole(number)) {
      refuseFloatingPoint(number, Double.toString(number));
    }
  }

  @Override
  public final void putDecimal(BigDecimal number) {
    try {
      putInteger(Type.LONG, number.longValueExact());
    } catch (ArithmeticException fractionOrTooLarge) {
      String shown = Excerpt.of(number.toString());
      if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
        misfit(shown, KEEP_FRACTION);
      } else {
        overflow(shown);
      }
    }
  }

  private void refuseFloatingPoint(double number, String shown) {
    if (!Double.isFinite(number)) {
      misfit(shown, DECLARE_DOUBLE);
    } else if (number != Math.rint(number)) {
      misfit(shown, KEEP_FRACTION);
    } else {
      overflow(shown);
    }
  }

  private boolean putWhole(double number) {
    boolean whole = number == Math.rint(number) && number >= -LONG_RANGE && number < LONG_RANGE;
    if (whole) {
      putInteger(Type.LONG, (long) number);
    }
    return whole;
  }

  static final class ToTinyint extends ToInteger {
    private final ByteWritable writable = new ByteWritable();

    ToTinyint() {
      super("TINYINT");
    }

    @Override
    long store(long number) {
      writable.set((byte) number);
      value = writable;
      return writable.get();
    }
  }

  static final class ToSmallint extends ToInteger {
    private final ShortWritable writable = new ShortWritable();

    ToSmallint() {
      super("SMALLINT");
    }

    @Override
    long store(long number) {
      writable.set((short) number);
      value = writable;
      return writable.get();
    }
  }

  static final class ToInt extends ToInteger {
    private final IntWritable writable = new IntWritable();

    ToInt() {
      super("INT");
    }

    @Override
    long store(long number) {
      writable.set((int) number);
      value = writable;
      return writable.get();
    }
  }

  static final class ToBigint extends ToInteger {
    private final LongWritable writable = new LongWritable();

    ToBigint() {
      super("BIGINT");
    }

    @Override
    long store(long number) {
      writable.set(number);
      value = writable;
      return number;
    }
  }
}
