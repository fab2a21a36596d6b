package io.hiveojai.json.file;

import io.hiveojai.document.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.jspecify.annotations.Nullable;

/**
 * Checks the framing of a snappy or LZ4 file before Hadoop's decompressor sees it. Hadoop's {@code
 * BlockDecompressorStream} reports a normal end of file if the file is truncated or has another
 * framing, and rows would be lost silently.
 *
 * <p>A file is a series of blocks. A block is its uncompressed length, followed by chunks until
 * they have given that many bytes. A chunk is its compressed length and its bytes. Each length has
 * four bytes, big-endian.
 */
final class BlockFraming {
  /**
   * Concatenating empty files leaves empty blocks. This many in a row are a disk sector of zeros,
   * which is damage.
   */
  private static final int MOST_EMPTY_BLOCKS = 128;

  private static final String SNAPPY_BUFFER =
      CommonConfigurationKeys.IO_COMPRESSION_CODEC_SNAPPY_BUFFERSIZE_KEY;

  private final InputStream in;
  private final CompressionCodec codec;
  private byte[] bytes = new byte[Integer.BYTES];

  /** How many uncompressed bytes of the current block are still to come. */
  private int missing;

  BlockFraming(InputStream in, CompressionCodec codec) {
    this.in = in;
    this.codec = codec;
  }

  /** Takes note of bytes that the decompressor has given. */
  void decompressed(int count) throws IOException {
    missing -= count;
    if (missing < 0) {
      throw foreign();
    }
  }

  /** The next block's length or the next whole chunk, or null at the end of the file. */
  @Nullable ByteBuffer next() throws IOException {
    return missing == 0 ? nextBlock() : nextChunk();
  }

  /** Leaves out empty blocks, as Hadoop stops at the first. */
  private @Nullable ByteBuffer nextBlock() throws IOException {
    for (int empty = 0; missing == 0; empty++) {
      int first = in.read();
      if (first < 0) {
        return null;
      }
      bytes[0] = (byte) first;
      readFully(1, Integer.BYTES - 1);
      missing = ByteBuffer.wrap(bytes).getInt();
      if (missing < 0 || empty == MOST_EMPTY_BLOCKS) {
        throw foreign();
      }
    }
    return ByteBuffer.wrap(bytes, 0, Integer.BYTES);
  }

  private ByteBuffer nextChunk() throws IOException {
    readFully(0, Integer.BYTES);
    int length = ByteBuffer.wrap(bytes).getInt();
    if (length <= 0 || length > Limits.DOCUMENT_BYTES) {
      throw foreign();
    }
    if (bytes.length < Integer.BYTES + length) {
      bytes = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
    }
    readFully(Integer.BYTES, length);
    if (codec instanceof SnappyCodec) {
      requireRoom(((SnappyCodec) codec).getConf(), length);
    }
    return ByteBuffer.wrap(bytes, 0, Integer.BYTES + length);
  }

  /**
   * A snappy chunk starts with its uncompressed length as a varint. The native library writes that
   * many bytes into Hadoop's buffer without a check, which can crash the JVM.
   */
  private void requireRoom(Configuration conf, int chunkLength) throws IOException {
    long claimed = 0;
    boolean more = true;
    for (int i = 0; more && i < Math.min(chunkLength, 5); i++) {
      claimed |= (bytes[Integer.BYTES + i] & 0x7FL) << (7 * i);
      more = bytes[Integer.BYTES + i] < 0;
    }
    if (more || claimed > missing) {
      throw foreign();
    }
    int room =
        conf.getInt(
            SNAPPY_BUFFER, CommonConfigurationKeys.IO_COMPRESSION_CODEC_SNAPPY_BUFFERSIZE_DEFAULT);
    if (Math.max(claimed, chunkLength) > room) {
      throw new IOException(
          String.format(
              "it has a snappy chunk of %s bytes, more than %s allows",
              Math.max(claimed, chunkLength), SNAPPY_BUFFER));
    }
  }

  private void readFully(int offset, int length) throws IOException {
    if (IOUtils.read(in, bytes, offset, length) < length) {
      throw new IOException(
          "it ends inside a compressed block, so it was cut off or is not in Hadoop's framing");
    }
  }

  private IOException foreign() {
    return new IOException(
        "it is damaged, or is not in Hadoop's framing for " + codec.getDefaultExtension());
  }
}
