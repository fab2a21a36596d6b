package io.hiveojai.json.codec;

import com.google.common.io.ByteStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file that is one block of snappy, as the simplest call of each snappy library makes it. */
final class RawSnappy extends BlockInput {
  RawSnappy(InputStream stored) {
    super(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    if (atEnd()) {
      return null;
    }
    packed = IOUtils.toByteArray(ByteStreams.limit(in, LARGEST_BLOCK));
    if (!atEnd() || SnappyDecompressor.getUncompressedLength(packed, 0) > LARGEST_BLOCK) {
      throw new CodecLimitException(
          "it is in none of snappy's framings, and without one a file may hold at most "
              + (LARGEST_BLOCK >> 20)
              + " MiB");
    }
    return unpackSnappy(packed.length);
  }
}
