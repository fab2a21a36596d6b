package io.hiveojai.cli.reader;

import io.hiveojai.document.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.BitSet;

/** Records the line breaks in a stream, so that a byte offset can later be given a line number. */
final class LineCountingStream extends FilterInputStream {
  /** More than the record splitter buffers, so no offset further back will be asked for. */
  private static final int FURTHEST_BACK = 4 * Limits.DOCUMENT_BYTES;

  private static final int TRIM_BYTES = 1 << 20;

  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Marks the line breaks, with a bit for each byte from the offset {@link #base} on. */
  private BitSet ends = new BitSet();

  private long base;

  /** The line ends before this index have been counted. */
  private int counted;

  private long position;
  private long line = 1;
  private boolean afterReturn;

  LineCountingStream(InputStream in) {
    super(in);
  }

  /** Returns the line of an offset, which must not be less than that of the previous call. */
  long lineAt(long offset) {
    if (offset <= base + counted) {
      return line;
    }
    for (int end; (end = ends.nextSetBit(counted)) >= 0 && base + end < offset; counted = end + 1) {
      line++;
    }
    counted = (int) (offset - base);
    return line;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    lineAt(position - FURTHEST_BACK);
    if (counted >= Math.max(TRIM_BYTES, (position - base) / 2)) {
      ends = ends.get(counted, (int) (position - base));
      base += counted;
      counted = 0;
    }
    int count = in.read(bytes, offset, length);
    int end = offset + count;
    for (int at = skipText(bytes, offset, end); at < end; at = skipText(bytes, at + 1, end)) {
      byte c = bytes[at];
      if (c == '\r' || (c == '\n' && !(at == offset ? afterReturn : bytes[at - 1] == '\r'))) {
        ends.set((int) (position - base) + at - offset);
      }
    }
    if (count > 0) {
      afterReturn = bytes[offset + count - 1] == '\r';
      position += count;
    }
    return count;
  }

  /** Passes over bytes that are no control characters, eight at a time. */
  private static int skipText(byte[] bytes, int start, int end) {
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      // The subtraction sets the top bit of a byte that is less than a space.
      long controls = (word - ' ' * ONES) & ~word & (ONES << 7);
      if (controls != 0) {
        return at + Long.numberOfTrailingZeros(controls) / Byte.SIZE;
      }
    }
    return at;
  }
}
