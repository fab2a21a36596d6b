package io.hiveojai.json.codec;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's framing for snappy, LZ4 and LZO. Hadoop's own reader reports a normal end of file if the
 * file is truncated, and rows would be lost silently.
 *
 * <p>A file is a series of blocks. A block is its uncompressed length, followed by chunks until
 * they have given that many bytes. A chunk is its compressed length and its bytes. Each length has
 * four bytes, big-endian.
 */
final class HadoopBlocks extends BlockInput {
  /**
   * Concatenating empty files leaves empty blocks. This many in a row are a disk sector of zeros,
   * which is damage.
   */
  private static final int MOST_EMPTY_BLOCKS = 128;

  /** The framing does not name its codec. The first chunk leaves only the one that decodes it. */
  private final Deque<Decompressor> codecs =
      new ArrayDeque<>(
          Arrays.asList(new SnappyDecompressor(), new Lz4Decompressor(), new LzoDecompressor()));

  private boolean isCodecKnown;

  /** How many uncompressed bytes of the current block are still to come. */
  private int missing;

  HadoopBlocks(InputStream stored) {
    super(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    for (int empty = 0; missing == 0; empty++) {
      if (atEnd()) {
        return null;
      }
      missing = in.readInt();
      if (empty == MOST_EMPTY_BLOCKS) {
        throw new IOException("it has a long run of zeros");
      }
    }
    int length = readPacked(in.readInt());
    ByteBuffer chunk = length == 0 ? ByteBuffer.allocate(0) : unpack(length);
    if (!chunk.hasRemaining()) {
      throw new IOException("a block has an empty chunk");
    }
    missing -= chunk.remaining();
    return chunk;
  }

  private ByteBuffer unpack(int length) throws IOException {
    while (true) {
      try {
        ByteBuffer chunk = unpack(codecs.element(), length, Math.min(missing, LARGEST_BLOCK));
        isCodecKnown = true;
        return chunk;
      } catch (MalformedInputException | IllegalArgumentException e) {
        if (isCodecKnown || codecs.size() == 1) {
          throw e;
        }
        codecs.remove();
      }
    }
  }
}
