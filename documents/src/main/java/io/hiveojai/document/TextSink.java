package io.hiveojai.document;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import org.ojai.Value.Type;

/**
 * Turns every scalar into text. This is the one spelling of each type, used in JSON, in STRING
 * columns, in map keys and in error messages.
 */
public abstract class TextSink implements ValueSink {
  /** Beyond this many padding zeros a decimal is spelled with an exponent. */
  private static final int LARGEST_PLAIN_SCALE = 100;

  /** Takes a number or a boolean, which JSON writes without quotes. */
  protected abstract void putBare(String text);

  /** Takes a value that JSON writes as a string. The text is ASCII and needs no escapes. */
  protected abstract void putQuoted(String text);

  @Override
  public void putBoolean(boolean value) {
    putBare(Boolean.toString(value));
  }

  @Override
  public void putInteger(Type type, long value) {
    putBare(Long.toString(value));
  }

  // Jackson's shortest spelling of floating-point numbers is the same on every JDK; Java's is not.
  @Override
  public void putFloat(float value) {
    putFloatingPoint(value, NumberOutput.toString(value, true));
  }

  @Override
  public void putDouble(double value) {
    putFloatingPoint(value, NumberOutput.toString(value, true));
  }

  private void putFloatingPoint(double value, String text) {
    if (Double.isFinite(value)) {
      putBare(text);
    } else {
      putQuoted(text);
    }
  }

  @Override
  public void putDecimal(BigDecimal value) {
    boolean plain = Math.abs((long) value.scale()) <= LARGEST_PLAIN_SCALE;
    putBare(plain ? value.toPlainString() : value.toString());
  }

  @Override
  public void putNumber(char[] text, int offset, int length) {
    putBare(new String(text, offset, length));
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    putQuoted(
        Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, offset, offset + length)));
  }

  @Override
  public void putDate(int epochDay) {
    putQuoted(LocalDate.ofEpochDay(epochDay).toString());
  }

  @Override
  public void putTime(int millisOfDay) {
    putQuoted(spellTime(millisOfDay));
  }

  /** As OJAI does: milliseconds are shown only if there are any. */
  public static String spellTime(int millisOfDay) {
    StringBuilder text =
        appendClock(new StringBuilder(), LocalTime.ofSecondOfDay(millisOfDay / 1000));
    if (millisOfDay % 1000 != 0) {
      text.append('.').append(Integer.toString(1000 + millisOfDay % 1000), 1, 4);
    }
    return text.toString();
  }

  /** Spells the time as Hive's CAST to STRING does, which every Hive SerDe can read back. */
  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
    StringBuilder text = new StringBuilder(30);
    if (time.getYear() >= 1000 && time.getYear() <= 9999) {
      appendTwoDigits(text.append(time.getYear()).append('-'), time.getMonthValue()).append('-');
      appendTwoDigits(text, time.getDayOfMonth()).append(' ');
    } else {
      text.append(time.toLocalDate()).append(' ');
    }
    appendClock(text, time.toLocalTime());
    if (nanos != 0) {
      String digits = Integer.toString(1_000_000_000 + nanos);
      int end = digits.length();
      while (digits.charAt(end - 1) == '0') {
        end--;
      }
      text.append('.').append(digits, 1, end);
    }
    putQuoted(text.toString());
  }

  @Override
  public void putInterval(long millis) {
    putInteger(Type.LONG, millis);
  }

  private static StringBuilder appendClock(StringBuilder text, LocalTime time) {
    appendTwoDigits(text, time.getHour()).append(':');
    appendTwoDigits(text, time.getMinute()).append(':');
    return appendTwoDigits(text, time.getSecond());
  }

  private static StringBuilder appendTwoDigits(StringBuilder text, int value) {
    return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
  }
}
