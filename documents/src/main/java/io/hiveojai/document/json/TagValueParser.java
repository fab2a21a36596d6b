package io.hiveojai.document.json;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberInput;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.IsoTime;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Base64;
import org.ojai.Value.Type;

/** Turns the text under a tag into a value of the tag's type. */
final class TagValueParser {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final ByteBuilder utf8 = new ByteBuilder();
  private final IsoTime iso = new IsoTime();

  /** Pushes nothing and returns false if the text is not exactly a value of that type. */
  boolean push(Tag tag, String text, ValueSink sink) {
    try {
      return pushOrThrow(tag, text, sink);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException invalid) {
      return false;
    }
  }

  private boolean pushOrThrow(Tag tag, String text, ValueSink sink) {
    switch (tag) {
      case BYTE:
        sink.putInteger(Type.BYTE, number(text).byteValueExact());
        return true;
      case SHORT:
        sink.putInteger(Type.SHORT, number(text).shortValueExact());
        return true;
      case INT:
        sink.putInteger(Type.INT, number(text).intValueExact());
        return true;
      case LONG:
        sink.putTaggedLong(number(text).longValueExact());
        return true;
      case FLOAT:
        sink.putFloat((float) finiteUnlessNamed(NumberInput.parseFloat(text, true), text));
        return true;
      case DOUBLE:
        sink.putDouble(finiteUnlessNamed(NumberInput.parseDouble(text, true), text));
        return true;
      case DECIMAL:
      case DECIMAL128:
        sink.putDecimal(number(text));
        return true;
      case INTERVAL:
        sink.putInterval(number(text).longValueExact());
        return true;
      case DATE:
        return pushDate(text, sink);
      case TIME:
        return pushTime(text, sink);
      case TIMESTAMP:
        return pushTimestamp(text, sink);
      case MAP:
        return false;
      case BINARY:
        byte[] bytes = Base64.getDecoder().decode(text);
        sink.putBinary(bytes, 0, bytes.length);
        return true;
      default:
        encode(text);
        sink.putString(utf8.array(), 0, utf8.length());
        return true;
    }
  }

  private boolean pushDate(String text, ValueSink sink) {
    if (text.length() > "+999999-12-31".length() && text.matches("[+-]\\d{7}-.*")) {
      sink.putDate(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
      return true;
    }
    boolean valid =
        parseTime(text) && iso.nanos() == 0 && iso.epochSecond() % IsoTime.SECONDS_PER_DAY == 0;
    if (valid) {
      sink.putDate(Math.toIntExact(iso.epochSecond() / IsoTime.SECONDS_PER_DAY));
    }
    return valid;
  }

  private static boolean pushTime(String text, ValueSink sink) {
    long nanos = LocalTime.parse(text).toNanoOfDay();
    boolean valid = nanos % NANOS_PER_MILLI == 0;
    if (valid) {
      sink.putTime((int) (nanos / NANOS_PER_MILLI));
    }
    return valid;
  }

  private boolean pushTimestamp(String text, ValueSink sink) {
    // A bare number is milliseconds here, even if it could be read as a date such as 20240309.
    if (text.indexOf('-', 1) < 0 && text.indexOf('T') < 0) {
      long millis = number(text).longValueExact();
      sink.putTimestamp(
          Math.floorDiv(millis, 1000L), (int) Math.floorMod(millis, 1000L) * NANOS_PER_MILLI);
      return true;
    }
    boolean valid = parseTime(text);
    if (valid) {
      sink.putTimestamp(iso.epochSecond(), iso.nanos());
    }
    return valid;
  }

  private boolean parseTime(String text) {
    encode(text);
    return iso.parse(utf8.array(), 0, utf8.length());
  }

  private void encode(String text) {
    utf8.clear();
    utf8.writeUtf8(text);
  }

  private static BigDecimal number(String text) {
    if (text.length() > StreamReadConstraints.DEFAULT_MAX_NUM_LEN) {
      throw new NumberFormatException();
    }
    return new BigDecimal(text);
  }

  private static double finiteUnlessNamed(double number, String text) {
    if (Double.isInfinite(number) && !text.endsWith("Infinity")) {
      throw new ArithmeticException();
    }
    return number;
  }
}
