package io.hiveojai.store.files.index;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.store.files.scan.ValueTest;
import io.hiveojai.store.filter.FieldTest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Gives a value its hash, and its <i>class</i>: the narrowest shape that holds it. Text that spells
 * an integer counts as that integer, as a column of either type reads both alike.
 *
 * <p>A test can rely on the hashes only for some classes. A value of any other class might match
 * once it is converted, so its block must be read.
 */
final class IndexKeys {
  /** The class of the values that have no hash, such as arrays and NaN. */
  static final Shape OTHER = Shape.of(Type.NULL);

  private static final HashFunction HASH = Hashing.murmur3_32_fixed();
  private static final List<Shape> INTEGERS =
      Stream.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG)
          .map(Shape::of)
          .collect(Collectors.toList());
  private static final int LONGEST_INTEGER = Long.toString(Long.MIN_VALUE).length();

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

  /** The integer that is written exactly as this text, or null. */
  static @Nullable Long integerIn(byte[] text, int start, int length) {
    boolean digits = length > 0 && length <= LONGEST_INTEGER;
    for (int i = start; digits && i < start + length; i++) {
      digits = Ascii.isDigit(text[i]) || text[i] == '-';
    }
    String spelled = digits ? new String(text, start, length, StandardCharsets.ISO_8859_1) : "";
    Long number = Longs.tryParse(spelled);
    return number != null && number.toString().equals(spelled) ? number : null;
  }

  static Shape classOf(long integer) {
    int width = 0;
    while (width < INTEGERS.size() - 1
        && Math.abs((double) integer) > (double) ValueTest.largestOf(INTEGERS.get(width).type())) {
      width++;
    }
    return INTEGERS.get(width);
  }

  /** The hashes of the values that a test for equality wants. */
  static int[] hashesOf(FieldTest test) {
    return test.values().stream().mapToInt(value -> hashOf(value, test.shape().type())).toArray();
  }

  private static int hashOf(Object constant, Type type) {
    if (constant instanceof byte[]) {
      byte[] bytes = (byte[]) constant;
      Long integer = type == Type.STRING ? integerIn(bytes, 0, bytes.length) : null;
      return integer == null ? hashOf(bytes, 0, bytes.length) : hashOf(integer.longValue());
    }
    return constant instanceof Double
        ? hashOf(((Double) constant).doubleValue())
        : hashOf(((Long) constant).longValue());
  }

  /** Whether a value of the class equals a constant of the shape only if their hashes are equal. */
  static boolean areComparable(Shape valueClass, Shape declared) {
    if (valueClass.isInteger()) {
      // A double holds every INT exactly, but not every LONG.
      Shape widest = declared.type() == Type.DOUBLE ? Shape.of(Type.INT) : declared;
      return declared.type() == Type.STRING
          || INTEGERS.indexOf(valueClass) <= INTEGERS.indexOf(widest);
    }
    return valueClass.type() == declared.type()
        && valueClass.scale() == declared.scale()
        && valueClass.precision() <= declared.precision();
  }
}
