package io.hiveojai.driver.tree;

import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.ojai.Value.Type;

/** Arithmetic across OJAI's numeric types. */
public final class TreeNumbers {
  /** Adding two decimals pads one with as many zeros as their exponents differ by. */
  private static final int LARGEST_EXPONENT = 10_000;

  private TreeNumbers() {}

  /** Boxes an integer as a BYTE, SHORT, INT or LONG. */
  static Number of(Type type, long value) {
    switch (type) {
      case BYTE:
        return (byte) value;
      case SHORT:
        return (short) value;
      case INT:
        return (int) value;
      default:
        return value;
    }
  }

  /** Compares by value, whatever the types. NaN is the greatest number, and equal to itself. */
  static int compare(Number left, Number right) {
    if (isInteger(left) && isInteger(right)) {
      return Long.compare(left.longValue(), right.longValue());
    }
    if (isFinite(left) && isFinite(right)) {
      return exact(left).compareTo(exact(right));
    }
    return Double.compare(
        isFinite(left) ? 0 : left.doubleValue(), isFinite(right) ? 0 : right.doubleValue());
  }

  /** Throws {@link ArithmeticException}, with the reason, for a decimal too extreme to add. */
  public static void requireAddable(Number number) {
    if (number instanceof BigDecimal
        && Math.abs((long) ((BigDecimal) number).scale()) > LARGEST_EXPONENT) {
      throw new ArithmeticException(
          String.format(
              "the exponent of %s is beyond the limit of %s either way",
              Excerpt.of(number.toString()), LARGEST_EXPONENT));
    }
  }

  /**
   * The sum in the type of the first number; an integer loses its fraction. Throws {@link
   * ArithmeticException}, with the reason, if that type cannot hold it.
   */
  public static Number add(Number stored, Number step) {
    requireAddable(stored);
    requireAddable(step);
    if (stored instanceof Double || stored instanceof Float) {
      double wide = stored.doubleValue() + step.doubleValue();
      Number sum = stored instanceof Double ? (Number) wide : (Number) (float) wide;
      if (!isFinite(sum) && isFinite(stored) && isFinite(step)) {
        throw overflow(stored, step);
      }
      return sum;
    } else if (!isFinite(step)) {
      throw overflow(stored, step);
    }
    BigDecimal sum = exact(stored).add(exact(step));
    if (stored instanceof BigDecimal) {
      return sum;
    }
    BigInteger whole = sum.toBigInteger();
    Number result = of(ValueTrees.typeOf(stored), whole.longValue());
    if (!BigInteger.valueOf(result.longValue()).equals(whole)) {
      throw overflow(stored, step);
    }
    return result;
  }

  private static ArithmeticException overflow(Number stored, Number step) {
    return new ArithmeticException(
        String.format(
            "%s plus %s does not fit %s",
            Excerpt.of(stored.toString()), Excerpt.of(step.toString()), ValueTrees.typeOf(stored)));
  }

  /**
   * Keeps the type, except that an integer type's minimum becomes a decimal, as it would overflow.
   */
  public static Number negate(Number number) {
    if (number instanceof Double) {
      return -number.doubleValue();
    } else if (number instanceof Float) {
      return -number.floatValue();
    }
    Number same = isInteger(number) ? of(ValueTrees.typeOf(number), -number.longValue()) : number;
    BigDecimal opposite = exact(number).negate();
    return compare(same, opposite) == 0 ? same : opposite;
  }

  private static boolean isInteger(Number number) {
    return !(number instanceof Double || number instanceof Float || number instanceof BigDecimal);
  }

  private static boolean isFinite(Number number) {
    return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
  }

  /** A float or a double counts as it is spelled, so that 0.1 is the same in every type. */
  private static BigDecimal exact(Number number) {
    return number instanceof BigDecimal ? (BigDecimal) number : new BigDecimal(number.toString());
  }
}
