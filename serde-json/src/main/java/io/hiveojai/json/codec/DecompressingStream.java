package io.hiveojai.json.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a compressed file. Several codecs report an ordinary end where a file is cut off,
 * damaged or unreadable. This stream throws an {@link IOException} instead.
 */
final class DecompressingStream extends ChunkedInput {
  private final Codec codec;
  private final Stored stored;
  private final InputStream contents;
  private final byte[] buffer = new byte[CHUNK_BYTES];

  /** Closing this stream closes the file. */
  DecompressingStream(Codec codec, InputStream file, Configuration conf) throws IOException {
    this.codec = codec;
    stored = new Stored(file);
    try {
      contents = codec.decompress(stored, conf);
    } catch (IOException e) {
      throw failure(codec, stored, e);
    } catch (RuntimeException | LinkageError e) {
      throw new IOException("the codec for " + codec.label() + " cannot be loaded (" + e + ")", e);
    }
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    try {
      ByteBuffer chunk = readChunk(contents, buffer);
      // Hadoop reads a whole zlib file to its end. It stops before if the data needs a dictionary.
      if (chunk == null
          && !stored.hasEnded()
          && (stored.failure != null || codec == Compression.ZLIB || stored.read() >= 0)) {
        throw new IOException("its codec stopped before the end of the file");
      }
      return chunk;
    } catch (IOException | RuntimeException | InternalError e) {
      // Hadoop's native decompressors report bad input as an InternalError.
      throw failure(codec, stored, e);
    }
  }

  @Override
  public void close() throws IOException {
    try (InputStream file = stored.file) {
      contents.close();
    }
  }

  private static IOException failure(Codec codec, Stored stored, Throwable cause) {
    if (stored.failure != null) {
      return stored.failure;
    }
    if (cause instanceof CodecLimitException) {
      return new IOException(cause.getMessage(), cause);
    }
    return new IOException(
        cause instanceof EOFException
            ? "it ends inside its " + codec.label() + " data, so it was cut off"
            : "its " + codec.label() + " data is damaged or cut off (" + cause.getMessage() + ")",
        cause);
  }

  /** What the codec reads. It remembers a failure, as a codec may swallow it. */
  private static final class Stored extends ChunkedInput {
    private final InputStream file;
    private final byte[] buffer = new byte[CHUNK_BYTES];
    private @Nullable IOException failure;

    Stored(InputStream file) {
      this.file = file;
    }

    @Override
    @Nullable ByteBuffer nextChunk() throws IOException {
      try {
        return readChunk(file, buffer);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }
  }
}
