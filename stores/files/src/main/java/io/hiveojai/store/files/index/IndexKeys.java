package io.hiveojai.store.files.index;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;
import static io.hiveojai.document.text.Digits.EXACT_DOUBLES;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.IsoTime;
import io.hiveojai.store.filter.FieldTest;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Hashes values by what they mean, so that a constant finds them whichever type they are stored as:
 * 34, 34.0 and "34" have one hash, and so have a date, its midnight and their ISO text.
 */
final class IndexKeys {
  private static final HashFunction HASH = Hashing.murmur3_32_fixed();
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int LONGEST_INTEGER = Long.toString(Long.MIN_VALUE).length();
  private static final int BASIC_DATE_DIGITS = "yyyyMMdd".length();

  private IndexKeys() {}

  static int hashOf(long number) {
    return HASH.hashLong(number).asInt();
  }

  static int hashOf(double number) {
    return hashOf(number == Math.rint(number) ? (long) number : Double.doubleToLongBits(number));
  }

  static int hashOf(byte[] bytes, int start, int length) {
    return HASH.hashBytes(bytes, start, length).asInt();
  }

  /** A whole number counts as that integer, and any other as its nearest double. */
  static int hashOfDecimal(long unscaled, int scale) {
    long divisor = LongMath.pow(10, scale);
    if (unscaled % divisor == 0) {
      return hashOf(unscaled / divisor);
    }
    // Where both operands are exact doubles, their quotient is the nearest one.
    boolean exact = unscaled > -EXACT_DOUBLES && unscaled < EXACT_DOUBLES;
    return hashOf(
        exact ? (double) unscaled / (double) divisor : Double.parseDouble(unscaled + "E-" + scale));
  }

  /** Far from 1970 the nanoseconds overflow, which only makes two times share a hash. */
  static int hashOfTime(long epochSecond, int nanos) {
    return hashOf(epochSecond * NANOS_PER_SECOND + nanos);
  }

  /** The integer that is written exactly as this text, or null. */
  static @Nullable Long integerIn(byte[] text, int start, int length) {
    boolean digits = length > 0 && length <= LONGEST_INTEGER;
    for (int i = start; digits && i < start + length; i++) {
      digits = Ascii.isDigit(text[i]) || (text[i] == '-' && i == start);
    }
    String spelled = digits ? new String(text, start, length, StandardCharsets.ISO_8859_1) : "";
    Long number = Longs.tryParse(spelled);
    return number != null && number.toString().equals(spelled) ? number : null;
  }

  /**
   * Whether the text is a time, which the parser then holds. Text that is also a number, as
   * 20150916 is, does not count, because a table can declare a unit for such numbers.
   */
  static boolean parseTime(IsoTime parser, byte[] text, int start, int length) {
    return length > BASIC_DATE_DIGITS
        && Ascii.isDigit(text[start])
        && parser.parse(text, start, start + length);
  }

  /** The hashes of the values that a test for equality wants. */
  static int[] hashesOf(FieldTest test) {
    return test.values().stream().flatMapToInt(value -> hashesOf(value, test.shape())).toArray();
  }

  private static IntStream hashesOf(Object constant, Shape shape) {
    if (shape.type() == Type.STRING) {
      return hashesOfText((byte[]) constant);
    } else if (constant instanceof byte[]) {
      return IntStream.of(hashOf((byte[]) constant, 0, ((byte[]) constant).length));
    } else if (constant instanceof Double) {
      return IntStream.of(hashOf(((Double) constant).doubleValue()));
    }
    long number = (Long) constant;
    if (shape.type() == Type.DATE) {
      return IntStream.of(hashOfTime(number * IsoTime.SECONDS_PER_DAY, 0));
    }
    return IntStream.of(
        shape.scale() <= DIGITS_IN_A_LONG
            ? hashOfDecimal(number, shape.scale())
            : hashOf(Double.parseDouble(number + "E-" + shape.scale())));
  }

  private static IntStream hashesOfText(byte[] text) {
    Long integer = integerIn(text, 0, text.length);
    if (integer != null) {
      return IntStream.of(hashOf(integer.longValue()));
    }
    IsoTime time = new IsoTime();
    int ofBytes = hashOf(text, 0, text.length);
    // The release that wrote the index may have known fewer spellings of a time.
    return parseTime(time, text, 0, text.length)
        ? IntStream.of(ofBytes, hashOfTime(time.epochSecond(), time.nanos()))
        : IntStream.of(ofBytes);
  }
}
