package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The framing of snappy-java, which Spark and Kafka write: a header, and then blocks that each
 * follow their length. Files that were joined have further headers.
 */
final class SnappyJavaBlocks extends BlockInput {
  private static final int START_OF_HEADER = 0x82534E41;
  private static final int HEADER_BYTES = 16;

  SnappyJavaBlocks(InputStream stored) {
    super(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    while (!atEnd()) {
      int length = in.readInt();
      if (length != START_OF_HEADER) {
        return unpackSnappy(readPacked(length));
      }
      readPacked(HEADER_BYTES - Integer.BYTES);
    }
    return null;
  }
}
