package io.hiveojai.store.files.index;

import com.google.common.math.LongMath;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.scan.ValueTest;
import io.hiveojai.store.filter.FieldTest;
import java.math.RoundingMode;
import org.ojai.Value.Type;

/**
 * A value's <i>class</i> says which columns read it without rounding and without an error. A test
 * can rely on the hashes only for such values. Any other value might match once it is converted, or
 * fail the query, so its block must be read.
 *
 * <p>A class is an int, which index files store. Its lowest byte is one of the kinds below. For an
 * INTEGER or a DECIMAL the next three are the digits before the point, those after it, and the
 * position in {@link #INTEGERS} of the narrowest type that holds a whole number.
 */
final class ValueClass {
  /** A value that has no hash, such as an array or NaN. */
  static final int OTHER = 0;

  static final int BOOLEAN = 1;
  static final int BINARY = 2;

  /** Text that spells neither an integer nor a time. */
  static final int TEXT = 3;

  /** A date, or a timestamp at midnight. */
  static final int DATE = 4;

  static final int TIMESTAMP = 5;
  static final int DATE_TEXT = 6;
  static final int TIMESTAMP_TEXT = 7;

  /** A double that has too many digits to count as a DECIMAL. */
  static final int DOUBLE = 8;

  /** No two numbers of up to this many digits have the same nearest double. */
  static final int DIGITS_IN_A_DOUBLE = 15;

  /** An integer, or text that spells one as a STRING column would. */
  private static final int INTEGER = 9;

  /** A decimal, or a double that is the nearest to a short decimal. */
  private static final int DECIMAL = 10;

  private static final Type[] INTEGERS = {Type.BYTE, Type.SHORT, Type.INT, Type.LONG};

  private ValueClass() {}

  static int ofInteger(long value) {
    return ofNumber(INTEGER, value, 0);
  }

  /** The scale is from 0 to 18. Zeros at the end of the fraction do not count. */
  static int ofDecimal(long unscaled, int scale) {
    return scale > 0 && unscaled % 10 == 0
        ? ofDecimal(unscaled / 10, scale - 1)
        : ofNumber(DECIMAL, unscaled, scale);
  }

  private static int ofNumber(int kind, long unscaled, int scale) {
    long size = Math.abs(Math.max(unscaled, -Long.MAX_VALUE));
    int digits = size == 0 ? 0 : LongMath.log10(size, RoundingMode.FLOOR) + 1;
    int width = 0;
    while (scale == 0 && size > ValueTest.largestOf(INTEGERS[width])) {
      width++;
    }
    return kind | Math.max(0, digits - scale) << 8 | scale << 16 | width << 24;
  }

  /** Whether a value of the class can pass the test only if it has the hash of a constant. */
  static boolean isComparable(int valueClass, FieldTest test) {
    int kind = valueClass & 0xFF;
    Type declared = test.shape().type();
    boolean number = kind == INTEGER || kind == DECIMAL;
    if (test.isStrict() && kind != OTHER && !(declared.isNumeric() && (number || kind == DOUBLE))) {
      return true;
    }
    if (number && declared.isNumeric()) {
      return holds(test.shape(), valueClass);
    }
    boolean date = kind == DATE || (kind == DATE_TEXT && test.readsIsoTimes());
    switch (declared) {
      case BOOLEAN:
        return kind == BOOLEAN;
      case BINARY:
        return kind == BINARY;
      case DOUBLE:
        return kind == DOUBLE;
      case STRING:
        return kind == TEXT || kind == INTEGER || kind == DATE_TEXT || kind == TIMESTAMP_TEXT;
      case DATE:
        return date;
      case TIMESTAMP:
        return date || kind == TIMESTAMP || (kind == TIMESTAMP_TEXT && test.readsIsoTimes());
      default:
        return false;
    }
  }

  private static boolean holds(Shape declared, int numberClass) {
    int wholeDigits = (numberClass >> 8) & 0xFF;
    int scale = (numberClass >> 16) & 0xFF;
    if (declared.isInteger()) {
      return scale == 0
          && ValueTest.largestOf(INTEGERS[numberClass >> 24])
              <= ValueTest.largestOf(declared.type());
    }
    if (declared.type() == Type.DECIMAL) {
      return scale <= declared.scale() && wholeDigits <= declared.precision() - declared.scale();
    }
    return declared.type() == Type.DOUBLE && wholeDigits <= DIGITS_IN_A_DOUBLE;
  }
}
