package io.hiveojai.cli.csv.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.json.PlainNumbers;
import io.hiveojai.document.text.Ascii;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads one cell after another as a number, with either decimal mark and any usual grouping of
 * thousands: {@code 1999.99}, {@code 1.999,99}, {@code 1 999,99}, {@code 1'999.99}.
 */
final class NumberCellParser {
  /** The most digits of a decimal that MongoDB can store. */
  static final int MOST_DIGITS = 34;

  private static final int DIGITS_OF_A_DOUBLE = 15;
  private static final int DIGITS_OF_AN_EXPONENT = 3;
  private static final int LARGEST_IN_AN_ADDRESS = 255;

  /** The no-break space, its narrow form, the thin space and the curly apostrophe, in UTF-8. */
  private static final byte[][] WIDE_SEPARATORS = {
    {(byte) 0xC2, (byte) 0xA0},
    {(byte) 0xE2, (byte) 0x80, (byte) 0xAF},
    {(byte) 0xE2, (byte) 0x80, (byte) 0x89},
    {(byte) 0xE2, (byte) 0x80, (byte) 0x99}
  };

  /** The number as JSON would spell it, after {@link #readWith}. */
  final ByteBuilder standard = new ByteBuilder();

  private byte[] text = {};
  private int start;
  private int first;
  private int exponentStart;
  private int end;
  private int digits;
  private double unscaled;
  private int separators;
  private int lastSeparator;
  private int lastRun;
  private boolean mayBeFraction;
  private boolean mayBeGrouped;
  private boolean mayBeAddress;
  private int scale;

  /** Returns whether the cell is a number under either decimal mark. */
  boolean scan(CsvRow row, int column) {
    text = row.text.array();
    start = row.start(column);
    end = start + row.length(column);
    while (start < end && text[start] == ' ') {
      start++;
    }
    while (start < end && text[end - 1] == ' ') {
      end--;
    }
    first = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
    digits = 0;
    unscaled = 0;
    separators = 0;
    mayBeAddress = true;
    int firstSeparator = 0;
    boolean inThousands = true;
    int at = readRun(first);
    for (int width; at < end && (width = separatorWidth(at)) > 0; at = readRun(at + width)) {
      inThousands &=
          separators++ == 0
              ? lastRun > 0 && lastRun <= 3 && text[first] != '0'
              : lastRun == 3 && lastSeparator == firstSeparator;
      lastSeparator = text[at];
      firstSeparator = separators == 1 ? lastSeparator : firstSeparator;
    }
    exponentStart = at;
    mayBeGrouped =
        separators > 0
            && inThousands
            && lastRun == 3
            && lastSeparator == firstSeparator
            && at == end;
    mayBeFraction =
        separators > 0
            && lastMark() != null
            && (separators == 1 || (inThousands && lastSeparator != firstSeparator));
    return lastRun > 0
        && (separators == 0 || mayBeGrouped || mayBeFraction)
        && (at == end || isExponent(at));
  }

  /** Whether the value depends on the decimal mark, as that of {@code 1.200} does. */
  boolean isAmbiguous() {
    return mayBeGrouped && mayBeFraction;
  }

  /** The only decimal mark under which the cell is a number. Null if it is one under both. */
  @Nullable DecimalMark mark() {
    DecimalMark last = separators == 0 || isAmbiguous() ? null : lastMark();
    return last == null || mayBeFraction ? last : last.other();
  }

  /**
   * Whether converting the cell to a number loses nothing. {@code 007}, {@code +1} and {@code 12E4}
   * are more likely codes, which are converted only if the user declares a type.
   */
  boolean isPlain() {
    boolean zero = text[first] == '0';
    return text[start] != '+'
        && Ascii.isDigit(text[first])
        && !(zero && first + 1 < end && Ascii.isDigit(text[first + 1]))
        && !(zero && first > start && separators == 0)
        && !(hasExponent() && separators == 0 && Ascii.isDigit(text[exponentStart + 1]));
  }

  /** Whether it could as well be a telephone number or an IP address. */
  boolean mayBeCode() {
    return mayBeGrouped
        && (lastSeparator == ' ' || (lastSeparator == '.' && separators == 3 && mayBeAddress));
  }

  /** Fixes the value that the methods below describe. Only an ambiguous cell needs a mark. */
  void readWith(@Nullable DecimalMark mark) {
    scale = mayBeFraction && (!mayBeGrouped || lastMark() == mark) ? lastRun : 0;
    standard.clear();
    if (separators == 0 || (separators == 1 && scale > 0 && lastSeparator == '.')) {
      standard.write(text, start, end - start);
      return;
    }
    standard.write(text, start, first - start);
    for (int at = first; at < exponentStart - scale; at++) {
      if (Ascii.isDigit(text[at])) {
        standard.write(text[at]);
      }
    }
    if (scale > 0) {
      standard.write('.');
    }
    standard.write(text, exponentStart - scale, end - exponentStart + scale);
  }

  /** Whether it was read with a decimal comma or with grouped thousands. */
  boolean isLocalized() {
    return separators > 0 && (separators > 1 || scale == 0 || lastSeparator != '.');
  }

  int digits() {
    return digits;
  }

  int scale() {
    return scale;
  }

  boolean hasExponent() {
    return exponentStart < end;
  }

  boolean fitsLong() {
    return scale == 0
        && !hasExponent()
        && (digits < 19 || (digits == 19 && exact().unscaledValue().bitLength() < Long.SIZE));
  }

  boolean fitsDouble() {
    if (!hasExponent() && digits <= DIGITS_OF_A_DOUBLE) {
      return true;
    }
    return (scale > 0 || hasExponent()) && digits <= MOST_DIGITS && PlainNumbers.isDouble(exact());
  }

  /** Whether it ends as {@code 12.50} does, in a zero that only a decimal keeps. */
  boolean hasTrailingZero() {
    return scale > 1 && !hasExponent() && text[end - 1] == '0';
  }

  BigDecimal exact() {
    return new BigDecimal(new String(standard.array(), 0, standard.length(), ISO_8859_1));
  }

  double approximate() {
    if (hasExponent()) {
      return Double.parseDouble(new String(standard.array(), 0, standard.length(), ISO_8859_1));
    }
    double divisor = 1;
    for (int i = 0; i < scale; i++) {
      divisor *= 10;
    }
    return (text[start] == '-' ? -unscaled : unscaled) / divisor;
  }

  private int readRun(int from) {
    int at = from;
    int run = 0;
    for (; at < end && Ascii.isDigit(text[at]); at++) {
      run = run * 10 + (text[at] - '0');
      unscaled = unscaled * 10 + (text[at] - '0');
    }
    lastRun = at - from;
    digits += lastRun;
    mayBeAddress &= run <= LARGEST_IN_AN_ADDRESS;
    return at;
  }

  private int separatorWidth(int at) {
    byte c = text[at];
    if (c >= 0) {
      return c == '.' || c == ',' || c == ' ' || c == '\'' ? 1 : 0;
    }
    for (byte[] wide : WIDE_SEPARATORS) {
      if (Arrays.equals(text, at, Math.min(end, at + wide.length), wide, 0, wide.length)) {
        return wide.length;
      }
    }
    return 0;
  }

  private boolean isExponent(int from) {
    int at =
        from + 1 < end && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
    boolean valid = (text[from] | 0x20) == 'e' && at < end && end - at <= DIGITS_OF_AN_EXPONENT;
    for (; valid && at < end; at++) {
      valid = Ascii.isDigit(text[at]);
    }
    return valid;
  }

  private @Nullable DecimalMark lastMark() {
    return lastSeparator == '.'
        ? DecimalMark.POINT
        : lastSeparator == ',' ? DecimalMark.COMMA : null;
  }
}
