package io.hiveojai.json.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The members of a gzip file, one after another. Zeros may follow a member, as gzip itself allows.
 * The JDK's reader would pass over any bytes there, and Hadoop's over none.
 */
final class GzipMembers extends ChunkedInput {
  private final InputStream stored;
  private final byte[] buffer = new byte[CHUNK_BYTES];
  private InputStream member;

  GzipMembers(InputStream file) throws IOException {
    stored = new BufferedInputStream(file, CHUNK_BYTES);
    member = new GzipCompressorInputStream(stored);
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    ByteBuffer chunk = readChunk(member, buffer);
    if (chunk != null) {
      return chunk;
    }
    int next;
    do {
      stored.mark(1);
      next = stored.read();
    } while (next == 0);
    if (next < 0) {
      return null;
    }
    stored.reset();
    member = new GzipCompressorInputStream(stored);
    return ByteBuffer.allocate(0);
  }

  @Override
  public void close() throws IOException {
    member.close();
  }
}
