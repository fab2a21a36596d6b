package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose subclass produces its bytes one chunk at a time. */
abstract class ChunkedInput extends InputStream {
  static final int CHUNK_BYTES = 64 << 10;

  private @Nullable ByteBuffer chunk = ByteBuffer.allocate(0);

  /** The next bytes, which may be none, or null at the end. It is not called after the end. */
  abstract @Nullable ByteBuffer nextChunk() throws IOException;

  /** Whether a reader has asked for more than the stream had. */
  final boolean hasEnded() {
    return chunk == null;
  }

  /** Reads one chunk of a stream into the buffer. Returns null at the stream's end. */
  static @Nullable ByteBuffer readChunk(InputStream in, byte[] buffer) throws IOException {
    int count = in.read(buffer, 0, buffer.length);
    return count < 0 ? null : ByteBuffer.wrap(buffer, 0, count);
  }

  @Override
  public final int read() throws IOException {
    ByteBuffer bytes = unread();
    return bytes == null ? -1 : bytes.get() & 0xFF;
  }

  @Override
  public final int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    ByteBuffer bytes = unread();
    if (bytes == null) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(target, offset, count);
    return count;
  }

  private @Nullable ByteBuffer unread() throws IOException {
    while (chunk != null && !chunk.hasRemaining()) {
      chunk = nextChunk();
    }
    return chunk;
  }
}
