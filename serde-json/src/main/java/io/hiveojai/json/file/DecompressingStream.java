package io.hiveojai.json.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a compressed file. Several of Hadoop's codecs report an ordinary end where a file
 * is cut off, damaged or unreadable. This stream throws an {@link IOException} instead.
 */
public final class DecompressingStream extends ChunkedInput {
  private final CompressionCodec codec;
  private final Stored stored;
  private final InputStream contents;
  private final byte[] buffer = new byte[CHUNK_BYTES];

  private DecompressingStream(CompressionCodec codec, InputStream file) throws IOException {
    this.codec = codec;
    stored = new Stored(file);
    contents = codec instanceof BZip2Codec ? Bzip2.open(stored) : codec.createInputStream(stored);
    // Subclasses, such as lzop's, have framings of their own.
    if (contents.getClass() == BlockDecompressorStream.class) {
      stored.framing = new BlockFraming(file, codec);
    }
  }

  /** Closing the result closes the file. A file of no bytes is empty in every codec. */
  public static InputStream open(CompressionCodec codec, InputStream file) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(file);
    int first = bytes.read();
    if (first < 0) {
      return bytes;
    }
    bytes.unread(first);
    try {
      return new DecompressingStream(codec, bytes);
    } catch (RuntimeException | LinkageError e) {
      throw new IOException(
          "Hadoop cannot load its codec for " + codec.getDefaultExtension() + " (" + e + ")", e);
    }
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    ByteBuffer chunk;
    try {
      chunk = readChunk(contents, buffer);
    } catch (RuntimeException | InternalError e) {
      // Hadoop's native decompressors report bad input as an InternalError.
      throw new IOException("its compressed data is damaged (" + e + ")", e);
    }
    if (chunk == null) {
      requireEndOfFile();
    } else if (stored.framing != null) {
      stored.framing.decompressed(chunk.remaining());
    }
    return chunk;
  }

  private void requireEndOfFile() throws IOException {
    if (stored.failure != null) {
      throw stored.failure;
    }
    // Hadoop reads a whole zlib file to its end. It stops before if the data needs a dictionary.
    if (!stored.hasEnded() && (codec instanceof DefaultCodec || stored.read() >= 0)) {
      throw new IOException("its codec stopped before the end of the file");
    }
  }

  @Override
  public void close() throws IOException {
    contents.close();
  }

  /** What the codec reads. It remembers a failure, as a codec may swallow it. */
  private static final class Stored extends ChunkedInput {
    private final InputStream file;
    private final byte[] buffer = new byte[CHUNK_BYTES];
    private @Nullable BlockFraming framing;
    private @Nullable IOException failure;

    Stored(InputStream file) {
      this.file = file;
    }

    @Override
    @Nullable ByteBuffer nextChunk() throws IOException {
      try {
        return framing == null ? readChunk(file, buffer) : framing.next();
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  /**
   * Hadoop's bzip2 reader searches for the next block, and so passes over a cut between blocks, a
   * damaged block header and a file that is not bzip2. Commons Compress, which Hadoop depends on,
   * checks all of these. This class keeps it from being loaded for other codecs.
   */
  private static final class Bzip2 {
    private Bzip2() {}

    static InputStream open(InputStream file) throws IOException {
      return new BZip2CompressorInputStream(file, /* decompressConcatenated= */ true);
    }
  }
}
