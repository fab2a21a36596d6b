package io.hiveojai.document.schema;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.document.text.IsoTime;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * What a {@link SchemaInference} must know beyond types in order to declare a column: the digits of
 * its numbers, and the values that its strings spell.
 */
public final class ScalarStatistics {
  private static final int DATE_LENGTH = "2024-03-09".length();
  private static final int LONGEST_NUMBER = 40;
  private static final double EXACT_INTEGERS = 1e15;
  private static final int EXACT_POWERS_OF_TEN = 22;

  private final IsoTime iso = new IsoTime();
  private final Set<Type> spelled = EnumSet.noneOf(Type.class);
  private @Nullable String firstText;
  private int wholeDigits;
  private int scale;
  private boolean hasNonFinite;

  /**
   * The types that the strings spell: LONG, DOUBLE, DECIMAL, BOOLEAN, DATE or TIMESTAMP, and STRING
   * for any other text. Blank strings spell nothing, and after the first STRING no more is noted.
   */
  public Set<Type> spelled() {
    return Collections.unmodifiableSet(spelled);
  }

  /** The start of the first string that spells no other value. */
  public @Nullable String firstText() {
    return firstText;
  }

  /** The most digits before the point of any float, double or number in a string. */
  public int wholeDigits() {
    return wholeDigits;
  }

  /** The most digits after it. */
  public int scale() {
    return scale;
  }

  public boolean hasNonFinite() {
    return hasNonFinite;
  }

  void add(ScalarStatistics other) {
    spelled.addAll(other.spelled);
    firstText = firstText == null ? other.firstText : firstText;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    hasNonFinite |= other.hasNonFinite;
  }

  void addFloat(float value) {
    addDouble(Double.parseDouble(NumberOutput.toString(value, true)));
  }

  void addDouble(double value) {
    if (!Double.isFinite(value)) {
      hasNonFinite = true;
      return;
    }
    // Most values need no more digits than earlier ones, which arithmetic can tell.
    double unit = Math.pow(10, scale);
    boolean fits =
        scale <= EXACT_POWERS_OF_TEN
            && Math.abs(value) < Math.pow(10, wholeDigits)
            && Math.abs(value) * unit < EXACT_INTEGERS
            && Math.rint(value * unit) / unit == value;
    if (!fits) {
      addDigits(new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros());
    }
  }

  void addString(byte[] utf8, int offset, int length) {
    if (firstText != null) {
      return;
    }
    int start = Ascii.skipBlanks(utf8, offset, offset + length);
    int end = Ascii.trimEnd(utf8, start, offset + length);
    if (start < end) {
      Type type = typeOf(utf8, start, end);
      spelled.add(type);
      firstText = type == Type.STRING ? Excerpt.of(utf8, offset, length) : null;
    }
  }

  private Type typeOf(byte[] utf8, int start, int end) {
    if (Ascii.isWord(utf8, start, end, "true") || Ascii.isWord(utf8, start, end, "false")) {
      return Type.BOOLEAN;
    }
    // Shorter spellings, such as 20240309 and 2024-3-9, are as likely to be codes.
    if (end - start >= DATE_LENGTH && Ascii.isDigit(utf8[start]) && iso.parse(utf8, start, end)) {
      return end - start == DATE_LENGTH ? Type.DATE : Type.TIMESTAMP;
    }
    if (end - start > LONGEST_NUMBER) {
      return Type.STRING;
    }
    String text = new String(utf8, start, end - start, StandardCharsets.ISO_8859_1);
    if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")) {
      hasNonFinite = true;
      return Type.DOUBLE;
    }
    BigDecimal number;
    try {
      number = new BigDecimal(text);
    } catch (NumberFormatException notANumber) {
      return Type.STRING;
    }
    // A code such as 007 or 12E4 is not how its number would be written.
    if (text.indexOf('e') >= 0 || text.indexOf('E') >= 0 || !number.toPlainString().equals(text)) {
      return Type.STRING;
    }
    addDigits(number);
    return number.scale() == 0 && number.precision() <= DIGITS_IN_A_LONG ? Type.LONG : Type.DECIMAL;
  }

  private void addDigits(BigDecimal number) {
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
  }
}
