package io.hiveojai.json.codec;

import io.airlift.compress.Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;

/** The base of the framings in which each block is compressed alone, and follows its length. */
abstract class BlockInput extends ChunkedInput {
  /** Far more than writers put into a block. It bounds what a damaged length can cost. */
  static final int LARGEST_BLOCK = 32 << 20;

  private final PushbackInputStream file;
  final DataInputStream in;
  byte[] packed = {};
  private byte[] plain = {};

  BlockInput(InputStream stored) {
    file = new PushbackInputStream(stored);
    in = new DataInputStream(file);
  }

  final boolean atEnd() throws IOException {
    int next = file.read();
    if (next >= 0) {
      file.unread(next);
    }
    return next < 0;
  }

  /** Reads a block into {@link #packed}, and returns its length. */
  final int readPacked(int length) throws IOException {
    packed = withRoom(packed, length);
    in.readFully(packed, 0, length);
    return length;
  }

  /** Decompresses the block that was read, which must not give more than so many bytes. */
  final ByteBuffer unpack(Decompressor codec, int length, int mostBytes) throws IOException {
    plain = withRoom(plain, mostBytes);
    return ByteBuffer.wrap(plain, 0, codec.decompress(packed, 0, length, plain, 0, mostBytes));
  }

  /** A block of snappy starts with its uncompressed length. */
  final ByteBuffer unpackSnappy(int length) throws IOException {
    return unpack(
        new SnappyDecompressor(), length, SnappyDecompressor.getUncompressedLength(packed, 0));
  }

  private static byte[] withRoom(byte[] buffer, int length) throws IOException {
    if (length < 0 || length > LARGEST_BLOCK) {
      throw new IOException("a block has the length " + length);
    }
    return buffer.length < length ? new byte[length + length / 8] : buffer;
  }
}
