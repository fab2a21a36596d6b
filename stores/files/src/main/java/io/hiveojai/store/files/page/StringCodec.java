package io.hiveojai.store.files.page;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ScalarVector;
import java.util.Arrays;

/**
 * Encodes strings of bytes: their lengths, and then their bytes. Short strings of one length, such
 * as UUIDs and ISO times, get a plane for each position, in which few bytes differ.
 */
final class StringCodec {
  private static final int LONGEST_IN_PLANES = 48;
  private static final int LEAST_IN_PLANES = 128;

  private final ByteCodec bytes;
  private final IntegerCodec integers;
  private long[] lengths = {};
  private byte[] plane = {};

  StringCodec(ByteCodec bytes, IntegerCodec integers) {
    this.bytes = bytes;
    this.integers = integers;
  }

  void write(ScalarVector values, ByteBuilder out) {
    int count = values.size;
    lengths = IntegerCodec.atLeast(lengths, count);
    boolean alike = true;
    for (int i = 0; i < count; i++) {
      lengths[i] = values.length(i);
      alike &= lengths[i] == lengths[0];
    }
    int width = alike && count >= LEAST_IN_PLANES ? values.length(0) : 0;
    if (width == 0 || width > LONGEST_IN_PLANES) {
      out.write(0);
      integers.write(lengths, count, out);
      bytes.write(values.bytes, values.offsets[count], out);
      return;
    }
    out.write(width);
    plane = ByteCodec.atLeast(plane, count);
    byte[] source = values.bytes;
    byte[] target = plane;
    for (int position = 0; position < width; position++) {
      for (int i = 0, at = position; i < count; i++, at += width) {
        target[i] = source[at];
      }
      bytes.writePlane(target, count, out);
    }
  }

  void read(DocumentDecoder in, ScalarVector into) {
    int count = into.size;
    int width = in.readTag();
    lengths = IntegerCodec.atLeast(lengths, count);
    if (width == 0) {
      integers.read(in, lengths, count);
    } else {
      Arrays.fill(lengths, 0, count, width);
    }
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += (int) lengths[i];
      into.offsets[i + 1] = total;
    }
    into.bytes = ByteCodec.atLeast(into.bytes, total);
    if (width == 0) {
      bytes.read(in, into.bytes, total);
    }
    plane = ByteCodec.atLeast(plane, count);
    for (int position = 0; position < width; position++) {
      int shared = bytes.readPlane(in, plane, count);
      if (shared != ByteCodec.VARIED) {
        Arrays.fill(plane, 0, count, (byte) shared);
      }
      scatter(plane, count, into.bytes, position, width);
    }
  }

  private static void scatter(byte[] plane, int count, byte[] into, int position, int width) {
    for (int i = 0, at = position; i < count; i++, at += width) {
      into[at] = plane[i];
    }
  }
}
