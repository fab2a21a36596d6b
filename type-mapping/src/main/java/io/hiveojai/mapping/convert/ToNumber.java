package io.hiveojai.mapping.convert;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import com.fasterxml.jackson.core.StreamReadConstraints;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import org.ojai.Value.Type;

/** What the numeric converters share: text that spells a number is that number. */
abstract class ToNumber extends Converter {
  private static final char[] NO_CHARS = {};
  static final String DECLARE_DOUBLE = "Declare the column as DOUBLE";

  private char[] chars = NO_CHARS;

  ToNumber(String typeName) {
    super(typeName);
  }

  @Override
  boolean parse(byte[] utf8, int start, int end) {
    int first = utf8[start] == '-' || utf8[start] == '+' ? start + 1 : start;
    int at = first;
    long whole = 0;
    for (; at < end && Ascii.isDigit(utf8[at]); at++) {
      whole = whole * 10 + (utf8[at] - '0');
    }
    int digits = at - first;
    boolean negative = utf8[start] == '-';
    // Minus zero is a value of its own to FLOAT and DOUBLE.
    if (at == end && digits > 0 && digits <= DIGITS_IN_A_LONG && (whole != 0 || !negative)) {
      putInteger(Type.LONG, negative ? -whole : whole);
      return true;
    }
    int length = end - start;
    if (length > StreamReadConstraints.DEFAULT_MAX_NUM_LEN || !endsNumber(utf8, at, end, digits)) {
      return false;
    }
    if (chars.length < length) {
      chars = new char[2 * length];
    }
    for (int i = 0; i < length; i++) {
      chars[i] = (char) utf8[start + i];
    }
    putNumber(chars, 0, length);
    return true;
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    BigDecimal number;
    try {
      number = new BigDecimal(text, offset, length);
    } catch (NumberFormatException exponentOverflow) {
      overflow(Excerpt.of(new String(text, offset, length)));
      return;
    }
    putDecimal(number);
  }

  /** Whether the text after the whole digits is an optional fraction and an optional exponent. */
  private static boolean endsNumber(byte[] utf8, int start, int end, int wholeDigits) {
    int at = start;
    int digits = wholeDigits;
    if (at < end && utf8[at] == '.') {
      at = skipDigits(utf8, at + 1, end);
      digits += at - start - 1;
    }
    if (at + 1 < end && (utf8[at] | 0x20) == 'e') {
      int exponent = utf8[at + 1] == '-' || utf8[at + 1] == '+' ? at + 2 : at + 1;
      at = skipDigits(utf8, exponent, end);
      if (at == exponent) {
        return false;
      }
    }
    return at == end && digits > 0;
  }

  private static int skipDigits(byte[] utf8, int start, int end) {
    int at = start;
    while (at < end && Ascii.isDigit(utf8[at])) {
      at++;
    }
    return at;
  }
}
