package io.hiveojai.mapping.convert;

import static io.hiveojai.document.text.Digits.tenTo;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Digits;
import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.ojai.Value.Type;

/** Rounds any number to the nearest value of the type. A finite number never becomes infinite. */
abstract class ToFloatingPoint extends ToNumber {
  /** Room for a long, an E and an int. */
  private final char[] spelled = new char[32];

  ToFloatingPoint(String typeName) {
    super(typeName);
  }

  /** Rounds once, straight to the type: by way of a double, a FLOAT could round twice. */
  abstract double round(char[] text, int offset, int length);

  @Override
  public final void putFloat(float number) {
    putDouble(number);
  }

  @Override
  public final void putNumber(char[] text, int offset, int length) {
    double number = round(text, offset, length);
    if (Double.isInfinite(number)) {
      overflow(Excerpt.of(new String(text, offset, length)));
    } else {
      putDouble(number);
    }
  }

  @Override
  public final void putDecimal(BigDecimal number) {
    char[] text = number.toString().toCharArray();
    putNumber(text, 0, text.length);
  }

  /** Spells the number with an exponent, which is quicker than by way of a BigDecimal. */
  @Override
  public void putDecimal(long unscaled, int scale) {
    int end = NumberOutput.outputLong(unscaled, spelled, 0);
    spelled[end++] = 'E';
    putNumber(spelled, 0, NumberOutput.outputLong(-(long) scale, spelled, end));
  }

  @Override
  final boolean parse(byte[] utf8, int start, int end) {
    if (super.parse(utf8, start, end)) {
      return true;
    }
    // JSON has no literal for these, so they travel as strings.
    boolean negative = utf8[start] == '-';
    if (Ascii.isWord(utf8, negative ? start + 1 : start, end, "infinity")) {
      putDouble(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    } else if (Ascii.isWord(utf8, start, end, "nan")) {
      putDouble(Double.NaN);
    }
    return value != null;
  }

  static final class ToFloat extends ToFloatingPoint {
    private static final long EXACT_FLOATS = 1L << 24;
    private static final int LARGEST_EXACT_POWER = 10;

    private final FloatWritable writable = new FloatWritable();

    ToFloat() {
      super("FLOAT");
    }

    @Override
    double round(char[] text, int offset, int length) {
      return NumberInput.parseFloat(text, offset, length, true);
    }

    @Override
    public void putInteger(Type type, long number) {
      putDouble((float) number);
    }

    @Override
    public void putDecimal(long unscaled, int scale) {
      if (unscaled > -EXACT_FLOATS
          && unscaled < EXACT_FLOATS
          && scale >= 0
          && scale <= LARGEST_EXACT_POWER) {
        putDouble((float) unscaled / (float) tenTo(scale));
      } else {
        super.putDecimal(unscaled, scale);
      }
    }

    @Override
    public void putDouble(double number) {
      if (Float.isInfinite((float) number) && Double.isFinite(number)) {
        overflow(Double.toString(number));
      } else {
        writable.set((float) number);
        value = writable;
      }
    }
  }

  static final class ToDouble extends ToFloatingPoint {
    private final DoubleWritable writable = new DoubleWritable();

    ToDouble() {
      super("DOUBLE");
    }

    @Override
    double round(char[] text, int offset, int length) {
      return NumberInput.parseDouble(text, offset, length, true);
    }

    @Override
    public void putInteger(Type type, long number) {
      putDouble((double) number);
    }

    @Override
    public void putDecimal(long unscaled, int scale) {
      double nearest = Digits.nearestDouble(unscaled, scale);
      if (Double.isNaN(nearest)) {
        super.putDecimal(unscaled, scale);
      } else {
        putDouble(nearest);
      }
    }

    @Override
    public void putDouble(double number) {
      writable.set(number);
      value = writable;
    }
  }
}
