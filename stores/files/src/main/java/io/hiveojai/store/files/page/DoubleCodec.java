package io.hiveojai.store.files.page;

import com.google.common.math.LongMath;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ScalarVector;
import org.ojai.Value.Type;

/**
 * Encodes floating-point numbers. Most were written with a few decimal places, so it looks for a
 * power of ten that makes all of them integers. If there is none, it encodes their bits.
 */
final class DoubleCodec {
  private static final int MOST_PLACES = 15;
  private static final int AS_BITS = 0x7F;

  private final IntegerCodec integers;
  private long[] digits = {};

  DoubleCodec(IntegerCodec integers) {
    this.integers = integers;
  }

  void write(ScalarVector values, ByteBuilder out) {
    digits = IntegerCodec.atLeast(digits, values.size);
    int places = 0;
    while (places <= MOST_PLACES && !toDigits(values, LongMath.pow(10, places))) {
      places++;
    }
    for (int i = 0; places > MOST_PLACES && i < values.size; i++) {
      digits[i] = Double.doubleToRawLongBits(values.doubles[i]);
    }
    out.write(places > MOST_PLACES ? AS_BITS : places);
    integers.write(digits, values.size, out);
  }

  void read(DocumentDecoder in, ScalarVector into) {
    int places = in.readTag();
    digits = IntegerCodec.atLeast(digits, into.size);
    integers.read(in, digits, into.size);
    if (places == AS_BITS) {
      for (int i = 0; i < into.size; i++) {
        into.doubles[i] = Double.longBitsToDouble(digits[i]);
      }
      return;
    }
    double unit = (double) LongMath.pow(10, places);
    boolean floats = into.shape().type() == Type.FLOAT;
    for (int i = 0; i < into.size; i++) {
      into.doubles[i] = valueOf(digits[i], unit, floats);
    }
  }

  /** Returns false unless every value would be read back with the same bits. */
  private boolean toDigits(ScalarVector values, long power) {
    double unit = (double) power;
    boolean floats = values.shape().type() == Type.FLOAT;
    for (int i = 0; i < values.size; i++) {
      digits[i] = (long) Math.rint(values.doubles[i] * unit);
      if (Double.doubleToRawLongBits(valueOf(digits[i], unit, floats))
          != Double.doubleToRawLongBits(values.doubles[i])) {
        return false;
      }
    }
    return true;
  }

  private static double valueOf(long digits, double unit, boolean floats) {
    double value = (double) digits / unit;
    return floats ? (float) value : value;
  }
}
