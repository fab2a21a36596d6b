package io.hiveojai.document.text;

import static io.hiveojai.document.text.Words.ONES;

import java.util.stream.LongStream;

/** Arithmetic on decimal digits that fit a long. */
public final class Digits {
  /** Any number of so many digits fits a long. */
  public static final int DIGITS_IN_A_LONG = 18;

  /** A double holds every whole number up to this size. */
  public static final long EXACT_DOUBLES = 1L << 53;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(DIGITS_IN_A_LONG + 1).toArray();
  private static final int FRACTION_BITS = 52;
  private static final long HIDDEN_BIT = 1L << FRACTION_BITS;

  private Digits() {}

  /** The power is at most {@link #DIGITS_IN_A_LONG}. */
  public static long tenTo(int power) {
    return POWERS_OF_TEN[power];
  }

  /** How many of a {@linkplain Words word}'s first bytes are digits. */
  public static int count(long word) {
    long values = word ^ ('0' * ONES);
    // The addition sets the top bit of a byte that is above 9.
    return Words.firstSet((values | (values + (0x80 - 10) * ONES)) & (ONES << 7));
  }

  /** The number that a word's first bytes spell, which are one to eight digits. */
  public static long value(long word, int count) {
    long ones = (word << (-count * Byte.SIZE)) & (0x0F * ONES);
    // Each step joins every group of digits with its neighbour.
    long hundreds = (10 * ones + (ones >>> 8)) & 0x00FF_00FF_00FF_00FFL;
    long myriads = (100 * hundreds + (hundreds >>> 16)) & 0x0000_FFFF_0000_FFFFL;
    return (10_000 * myriads + (myriads >>> 32)) & 0xFFFF_FFFFL;
  }

  /** The double nearest to the decimal number, or NaN in the rare cases that need more work. */
  public static double nearestDouble(long unscaled, int scale) {
    if (scale < 0 || scale > DIGITS_IN_A_LONG || unscaled == Long.MIN_VALUE) {
      return Double.NaN;
    }
    long size = Math.abs(unscaled);
    // Where both operands are exact doubles, their quotient is the nearest one.
    double quotient = (double) unscaled / (double) tenTo(scale);
    return size <= EXACT_DOUBLES
        ? quotient
        : Math.copySign(corrected(Math.abs(quotient), size, scale), quotient);
  }

  /** Moves an estimate that was rounded twice by the few ulps that it is off. */
  private static double corrected(double estimate, long unscaled, int scale) {
    long bits = Double.doubleToRawLongBits(estimate);
    long significand = (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    int shift = FRACTION_BITS - Math.getExponent(estimate) - scale;
    // Both numbers are scaled to whole ones. They may overflow, but their small difference is
    // exact.
    long ulp = (tenTo(scale) >> scale) << Math.max(0, -shift);
    double error = (double) ((unscaled << Math.max(0, shift)) - significand * ulp) / (double) ulp;
    long step = Math.round(error);
    boolean tie = (double) step - error == 0.5;
    boolean sameExponent = significand + step > HIDDEN_BIT && significand + step < 2 * HIDDEN_BIT;
    return sameExponent && !tie ? Double.longBitsToDouble(bits + step) : Double.NaN;
  }
}
