package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the frames of a zstd file (RFC 8878) that hold data. The decompressor refuses frames
 * that are meant to be skipped, and does not notice a file that is cut off in a frame's mark.
 */
final class ZstdFrames extends ChunkedInput {
  private static final int MARK = 0xFD2FB528;

  /** The lowest four bits of this mark may be any. */
  private static final int SKIPPABLE_MARK = 0x184D2A50;

  /** The decompressor keeps no more of the text that later data may refer to. */
  private static final long LARGEST_WINDOW = 8 << 20;

  private static final int LARGEST_BLOCK = 128 << 10;
  private static final int REPEATED_BYTE = 1;

  private final PushbackInputStream in;
  private final byte[] bytes = new byte[LARGEST_BLOCK + Long.BYTES];
  private int length;
  private boolean inFrame;
  private boolean hasChecksum;

  ZstdFrames(InputStream stored) {
    in = new PushbackInputStream(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    length = 0;
    if (inFrame) {
      readBlock();
    } else {
      int first = in.read();
      if (first < 0) {
        return null;
      }
      in.unread(first);
      readFrameHeader();
    }
    return ByteBuffer.wrap(bytes, 0, length);
  }

  private void readFrameHeader() throws IOException {
    int mark = (int) readNumber(Integer.BYTES);
    if ((mark & ~0xF) == SKIPPABLE_MARK) {
      IOUtils.skipFully(in, readNumber(Integer.BYTES));
      length = 0;
      return;
    }
    if (mark != MARK) {
      throw new IOException("a frame lacks its mark");
    }
    int flags = (int) readNumber(1);
    boolean isOneSegment = (flags & 0x20) != 0;
    long descriptor = isOneSegment ? 0 : readNumber(1);
    if (readNumber((1 << (flags & 3)) / 2) != 0) {
      throw new CodecLimitException("it needs a zstd dictionary. Unpack it first");
    }
    long size = readNumber(flags >> 6 == 0 && !isOneSegment ? 0 : 1 << (flags >> 6));
    long window = isOneSegment ? size : (8 + (descriptor & 7)) << (7 + (descriptor >> 3));
    if (window > LARGEST_WINDOW) {
      throw new CodecLimitException(
          String.format(
              "its zstd window is %s MiB, and the limit is %s. Compress it again without --long or"
                  + " --ultra",
              window >> 20, LARGEST_WINDOW >> 20));
    }
    hasChecksum = (flags & 4) != 0;
    inFrame = true;
  }

  private void readBlock() throws IOException {
    int header = (int) readNumber(3);
    if (header >> 3 > LARGEST_BLOCK) {
      throw new IOException("a block is too long");
    }
    inFrame = (header & 1) == 0;
    read((header >> 1 & 3) == REPEATED_BYTE ? 1 : header >> 3);
    read(hasChecksum && !inFrame ? Integer.BYTES : 0);
  }

  /** Reads a little-endian number of so many bytes. */
  private long readNumber(int count) throws IOException {
    read(count);
    long number = 0;
    for (int i = 1; i <= count; i++) {
      number = number << 8 | (bytes[length - i] & 0xFF);
    }
    return number;
  }

  private void read(int count) throws IOException {
    IOUtils.readFully(in, bytes, length, count);
    length += count;
  }
}
