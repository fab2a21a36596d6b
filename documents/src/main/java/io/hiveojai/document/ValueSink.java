package io.hiveojai.document;

import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import org.ojai.Value.Type;

/**
 * Receives one value. A source, such as a JSON parser or a store, calls the one {@code put} method
 * for the value's type. For an array or a map, that returns a sink for the contents.
 *
 * <p>The source may reuse a byte or char array once the call returns, so a sink copies what it
 * keeps.
 */
public interface ValueSink {
  void putNull();

  void putBoolean(boolean value);

  /** Takes a BYTE, SHORT, INT or LONG. */
  void putInteger(Type type, long value);

  /**
   * Takes a LONG written as {@code {"$numberLong": 5}}. Only a sink that gives a plain {@code 5}
   * another type needs to tell the two apart.
   */
  default void putTaggedLong(long value) {
    putInteger(Type.LONG, value);
  }

  void putFloat(float value);

  void putDouble(double value);

  void putDecimal(BigDecimal value);

  /** Takes a DECIMAL whose digits fit a long. */
  default void putDecimal(long unscaled, int scale) {
    putDecimal(BigDecimal.valueOf(unscaled, scale));
  }

  /** Takes a well-formed number as it was spelled, so that no digit is lost on the way. */
  default void putNumber(char[] text, int offset, int length) {
    BigDecimal number;
    try {
      number = new BigDecimal(text, offset, length);
    } catch (NumberFormatException e) {
      throw new UncheckedIOException(
          Excerpt.of(new String(text, offset, length)) + " has too large an exponent",
          new IOException(e));
    }
    putDecimal(number);
  }

  void putString(byte[] utf8, int offset, int length);

  /**
   * Takes a JSON string that is not valid Unicode, because its escapes leave half of a surrogate
   * pair. The argument is its JSON text, with the quotes.
   */
  default void putBrokenString(String json) {
    throw new UncheckedIOException(
        Excerpt.of(json) + " holds half of a surrogate pair", new CharacterCodingException());
  }

  void putBinary(byte[] bytes, int offset, int length);

  void putDate(int epochDay);

  void putTime(int millisOfDay);

  void putTimestamp(long epochSecond, int nanos);

  void putInterval(long millis);

  ArraySink putArray();

  MapSink putMap();

  /** Whether JSON such as {@code {"$date": …}} is a map to this sink and not a tagged value. */
  default boolean takesTagsAsKeys() {
    return false;
  }
}
