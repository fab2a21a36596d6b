package io.hiveojai.document;

import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reusable byte buffer that, unlike the JDK's, takes no lock and lends out its array. */
public final class ByteBuilder extends OutputStream {
  private @Nullable CharsetEncoder encoder;
  private byte[] bytes;
  private int length;

  public ByteBuilder() {
    this(64);
  }

  /** The builder grows beyond this capacity when it must. */
  public ByteBuilder(int capacity) {
    bytes = new byte[capacity];
  }

  /** The contents, valid up to {@link #length()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  @Override
  public void write(int value) {
    reserve(1);
    bytes[length++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    reserve(count);
    System.arraycopy(source, offset, bytes, length, count);
    length += count;
  }

  /** Appends the text as UTF-8. Throws {@link UncheckedIOException} if it is not Unicode. */
  public void writeUtf8(String text) {
    int count = text.length();
    reserve(count);
    int seen = 0;
    for (int i = 0; i < count; i++) {
      char c = text.charAt(i);
      seen |= c;
      bytes[length + i] = (byte) c;
    }
    if (seen < 0x80) {
      length += count;
    } else {
      writeUtf8(CharBuffer.wrap(text));
    }
  }

  /** As {@link #writeUtf8(String)}. */
  public void writeUtf8(char[] text, int offset, int count) {
    reserve(count);
    int seen = 0;
    for (int i = 0; i < count; i++) {
      char c = text[offset + i];
      seen |= c;
      bytes[length + i] = (byte) c;
    }
    if (seen < 0x80) {
      length += count;
    } else {
      writeUtf8(CharBuffer.wrap(text, offset, count));
    }
  }

  private void writeUtf8(CharBuffer text) {
    if (encoder == null) {
      encoder = StandardCharsets.UTF_8.newEncoder();
    }
    reserve(3 * text.length());
    ByteBuffer out = ByteBuffer.wrap(bytes, length, bytes.length - length);
    if (encoder.reset().encode(text, out, true).isError()) {
      throw new UncheckedIOException(
          "a string holds half of a surrogate pair", new CharacterCodingException());
    }
    length = out.position();
  }

  /** Appends seven bits a byte, lowest first. */
  public void writeVarint(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[length++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[length++] = (byte) rest;
  }

  /** Appends four bytes, highest first. */
  public void writeInt(int value) {
    reserve(Integer.BYTES);
    setInt(length, value);
    length += Integer.BYTES;
  }

  public void setInt(int position, int value) {
    bytes[position] = (byte) (value >>> 24);
    bytes[position + 1] = (byte) (value >>> 16);
    bytes[position + 2] = (byte) (value >>> 8);
    bytes[position + 3] = (byte) value;
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, bytes.length + (bytes.length >> 1)));
    }
  }

  public static ByteBuilder of(byte[] contents) {
    ByteBuilder copy = new ByteBuilder(contents.length);
    copy.write(contents, 0, contents.length);
    return copy;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }
}
