package io.hiveojai.store.files.page;

import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Encodes runs of bytes. The caller records how long each is. */
final class ByteCodec {
  /** What {@link #readPlane} returns if a plane's bytes differ. */
  static final int VARIED = -1;

  private static final int LEAST_COMPRESSED = 128;
  private static final int LARGEST_PALETTE = 16;

  /** Compression must save this share, as it costs every reader time. */
  private static final double LEAST_SAVING = 0.1;

  /** Setting up a zstd frame takes as long as compressing kilobytes. */
  private static final int LEAST_SAVED_BYTES = 160;

  private final int[] counts = new int[256];
  private final byte[] palette = new byte[LARGEST_PALETTE];
  private final byte[] codes = new byte[256];
  private byte[] packed = {};
  private byte[] compressed = {};
  private @Nullable ZstdDecompressor decompressor;

  /** Writes the size after compression and a zstd frame, or else 0 and the bytes as they are. */
  void write(byte[] bytes, int length, ByteBuilder out) {
    if (length >= LEAST_COMPRESSED) {
      ZstdCompressor zstd = new ZstdCompressor();
      compressed = atLeast(compressed, zstd.maxCompressedLength(length));
      int size = zstd.compress(bytes, 0, length, compressed, 0, compressed.length);
      if (size < length * (1 - LEAST_SAVING)) {
        out.writeVarint(size);
        out.write(compressed, 0, size);
        return;
      }
    }
    writeAsTheyAre(bytes, length, out);
  }

  private static void writeAsTheyAre(byte[] bytes, int length, ByteBuilder out) {
    out.write(0);
    out.write(bytes, 0, length);
  }

  void read(DocumentDecoder in, byte[] into, int length) {
    int size = in.readCount();
    if (size == 0) {
      System.arraycopy(in.bytes(), in.position(), into, 0, length);
    } else {
      if (decompressor == null) {
        decompressor = new ZstdDecompressor();
      }
      decompressor.decompress(in.bytes(), in.position(), size, into, 0, length);
    }
    in.seek(in.position() + (size == 0 ? length : size));
  }

  /**
   * Writes a plane, which is not empty. If it has at most 16 different bytes, it lists them in a
   * palette and gives each value 0, 1, 2 or 4 bits.
   */
  void writePlane(byte[] plane, int length, ByteBuilder out) {
    Arrays.fill(counts, 0);
    int repeats = 0;
    counts[plane[0] & 0xFF]++;
    for (int i = 1; i < length; i++) {
      counts[plane[i] & 0xFF]++;
      repeats += (((plane[i] ^ plane[i - 1]) & 0xFF) - 1) >>> 31;
    }
    int symbols = 0;
    long squares = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      if (counts[symbol] > 0) {
        squares += (long) counts[symbol] * counts[symbol];
        codes[symbol] = (byte) symbols;
        palette[symbols++ % LARGEST_PALETTE] = (byte) symbol;
      }
    }
    int listed = symbols > LARGEST_PALETTE ? 0 : symbols;
    out.write(listed);
    out.write(palette, 0, listed);
    if (listed == 1) {
      return;
    }
    int bits = bitsFor(listed);
    byte[] bytes = listed == 0 ? plane : pack(plane, length, bits);
    int size = packedLength(length, bits);
    if (size * expectedSaving(length, bits, squares, repeats)
        > Math.max(size * LEAST_SAVING, LEAST_SAVED_BYTES)) {
      write(bytes, size, out);
    } else {
      writeAsTheyAre(bytes, size, out);
    }
  }

  /**
   * Estimates, rather too high, the share that zstd would save. That comes from bytes that are
   * commoner than others, or that repeat more often than by chance. The digits of a UUID do
   * neither.
   *
   * @param squares the sum of the squares of the bytes' counts
   */
  private static double expectedSaving(int length, int bits, long squares, int repeats) {
    double chanceOfRepeat = (double) squares / length / length;
    double entropy = -Math.log(chanceOfRepeat) / Math.log(2);
    return Math.max(
        1 - entropy / bits, ((double) repeats / length - chanceOfRepeat) / (1 - chanceOfRepeat));
  }

  /** If all of the plane's bytes are the same, returns that byte and leaves the array as it is. */
  int readPlane(DocumentDecoder in, byte[] into, int length) {
    int listed = in.readTag();
    System.arraycopy(in.bytes(), in.position(), palette, 0, listed);
    in.seek(in.position() + listed);
    if (listed == 1) {
      return palette[0] & 0xFF;
    } else if (listed == 0) {
      read(in, into, length);
      return VARIED;
    }
    int bits = bitsFor(listed);
    int size = packedLength(length, bits);
    packed = atLeast(packed, size);
    read(in, packed, size);
    byte[] source = packed;
    int mask = (1 << bits) - 1;
    for (int start = 0, shift = 0; start < length; start += size, shift += bits) {
      int count = Math.min(size, length - start);
      for (int i = 0; i < count; i++) {
        into[start + i] = palette[(source[i] >> shift) & mask];
      }
    }
    return VARIED;
  }

  /** The first values go into the lowest bits of all bytes, the next into the bits above them. */
  private byte[] pack(byte[] plane, int length, int bits) {
    int size = packedLength(length, bits);
    packed = atLeast(packed, size);
    byte[] target = packed;
    Arrays.fill(target, 0, size, (byte) 0);
    for (int start = 0, shift = 0; start < length; start += size, shift += bits) {
      int count = Math.min(size, length - start);
      for (int i = 0; i < count; i++) {
        target[i] = (byte) (target[i] | (codes[plane[start + i] & 0xFF] << shift));
      }
    }
    return target;
  }

  private static int bitsFor(int listed) {
    return listed == 0 ? Byte.SIZE : listed <= 2 ? 1 : listed <= 4 ? 2 : 4;
  }

  private static int packedLength(int length, int bits) {
    return (int) (((long) length * bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  /** Returns the buffer, or a larger one without its contents. */
  static byte[] atLeast(byte[] buffer, int length) {
    return buffer.length >= length ? buffer : new byte[length + length / 8];
  }
}
