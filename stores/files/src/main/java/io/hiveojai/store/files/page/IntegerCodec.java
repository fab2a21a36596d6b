package io.hiveojai.store.files.page;

import com.google.common.math.LongMath;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import java.util.Arrays;

/**
 * Encodes integers as {@code base + step × n}, with a plane for each byte of {@code n}. Where that
 * takes fewer bits, as for a counter, it encodes the differences between neighbours instead.
 */
final class IntegerCodec {
  private static final int DIFFERENCES = 0x10;

  private final ByteCodec bytes;
  private long[] reduced = {};
  private byte[] plane = {};

  IntegerCodec(ByteCodec bytes) {
    this.bytes = bytes;
  }

  void write(long[] values, int count, ByteBuilder out) {
    if (count == 0) {
      return;
    }
    long min = values[0];
    long max = min;
    long leastStep = count > 1 ? values[1] - values[0] : 0;
    long mostStep = leastStep;
    for (int i = 1; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
      leastStep = Math.min(leastStep, values[i] - values[i - 1]);
      mostStep = Math.max(mostStep, values[i] - values[i - 1]);
    }
    // Differences may overflow, but adding them up again then overflows back.
    boolean differences = count > 2 && bitsOf(mostStep - leastStep) + 2 <= bitsOf(max - min);
    long base = differences ? leastStep : min;
    long range = differences ? mostStep - leastStep : max - min;
    reduced = atLeast(reduced, count);
    long[] rest = reduced;
    rest[0] = differences ? 0 : values[0] - base;
    for (int i = 1; i < count; i++) {
      rest[i] = values[i] - (differences ? values[i - 1] : 0) - base;
    }
    long step = range > 0xFF ? divideByCommonFactor(rest, count, range) : 1;
    int planes = (bitsOf(range / step) + Byte.SIZE - 1) / Byte.SIZE;
    out.write(planes | (differences ? DIFFERENCES : 0));
    writeSigned(base, out);
    out.writeVarint(step);
    if (differences) {
      writeSigned(values[0] - base, out);
    }
    plane = ByteCodec.atLeast(plane, count);
    byte[] target = plane;
    for (int shift = 0; shift < planes * Byte.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < count; i++) {
        target[i] = (byte) (rest[i] >>> shift);
      }
      bytes.writePlane(target, count, out);
    }
  }

  void read(DocumentDecoder in, long[] into, int count) {
    if (count == 0) {
      return;
    }
    int header = in.readTag();
    long base = in.readSigned();
    long step = in.readVarint();
    long sum = (header & DIFFERENCES) == 0 ? 0 : in.readSigned();
    Arrays.fill(into, 0, count, base);
    plane = ByteCodec.atLeast(plane, count);
    byte[] source = plane;
    for (int planes = header & ~DIFFERENCES; planes > 0; planes--, step <<= Byte.SIZE) {
      int shared = bytes.readPlane(in, source, count);
      if (shared != ByteCodec.VARIED) {
        Arrays.fill(source, 0, count, (byte) shared);
      }
      addPlane(source, step, into, count);
    }
    if ((header & DIFFERENCES) != 0) {
      for (int i = 0; i < count; i++) {
        sum += into[i];
        into[i] = sum;
      }
    }
  }

  private static void addPlane(byte[] plane, long step, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] += (plane[i] & 0xFF) * step;
    }
  }

  /** Returns the factor. Times in whole milliseconds and prices in whole units have one. */
  private static long divideByCommonFactor(long[] values, int count, long range) {
    long factor = range;
    for (int i = 0; i < count && factor > 1; i++) {
      if (values[i] % factor != 0) {
        factor = LongMath.gcd(factor, values[i]);
      }
    }
    for (int i = 0; i < count && factor > 1; i++) {
      values[i] /= factor;
    }
    return factor;
  }

  private static int bitsOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  private static void writeSigned(long value, ByteBuilder out) {
    out.writeVarint((value << 1) ^ (value >> 63));
  }

  /** Returns the buffer, or a larger one without its contents. */
  static long[] atLeast(long[] buffer, int length) {
    return buffer.length >= length ? buffer : new long[length + length / 8];
  }
}
