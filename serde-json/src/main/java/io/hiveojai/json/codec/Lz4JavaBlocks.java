package io.hiveojai.json.codec;

import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.XXHash32;
import org.jspecify.annotations.Nullable;

/**
 * The framing of lz4-java, in which Spark writes its event logs. Each block has a mark, a method,
 * its two lengths and a checksum, all little-endian. An empty block ends the stream.
 */
final class Lz4JavaBlocks extends BlockInput {
  /** The letters LZ4Block. */
  private static final long MARK = 0x4C5A34426C6F636BL;

  private static final int UNCOMPRESSED = 1;
  private static final int CHECKSUM_BITS = 0xFFFFFFF;

  private final XXHash32 hash = new XXHash32(0x9747B28C);
  private boolean mayEnd;

  Lz4JavaBlocks(InputStream stored) {
    super(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    if (mayEnd && atEnd()) {
      return null;
    }
    if (in.readLong() != MARK) {
      throw new IOException("a block lacks its mark");
    }
    int method = in.readUnsignedByte() >> 4;
    int packedLength = Integer.reverseBytes(in.readInt());
    int length = Integer.reverseBytes(in.readInt());
    int checksum = Integer.reverseBytes(in.readInt());
    readPacked(packedLength);
    ByteBuffer block =
        method == UNCOMPRESSED
            ? ByteBuffer.wrap(packed, 0, packedLength)
            : unpack(new Lz4Decompressor(), packedLength, length);
    hash.reset();
    hash.update(block.array(), 0, block.remaining());
    mayEnd = length == 0;
    if (block.remaining() != length || (!mayEnd && (hash.getValue() & CHECKSUM_BITS) != checksum)) {
      throw new IOException("a block fails its checksum");
    }
    return block;
  }
}
