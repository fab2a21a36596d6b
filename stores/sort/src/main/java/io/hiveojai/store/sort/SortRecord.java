package io.hiveojai.store.sort;

import com.google.common.primitives.Ints;
import io.hiveojai.document.ByteBuilder;
import java.util.Arrays;

/**
 * A view of one record of the sort, which has the same bytes in memory and on disk: the length of
 * its key, the length of its value, the key and the value. The key is the bucket in two bytes, and
 * then the id. The value is a document's fields, or a reference to {@link LargeDocuments}, which is
 * marked by a negative length.
 */
final class SortRecord {
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private byte[] bytes = {};
  private int keyStart;
  private int keyLength;
  private int valueLength;
  private boolean isReference;

  /** What a record's value is. */
  enum Kind {
    FIELDS,
    REFERENCE
  }

  static int sizeOf(ByteBuilder id, ByteBuilder value) {
    return HEADER_BYTES + Short.BYTES + id.length() + value.length();
  }

  static void write(int bucket, ByteBuilder id, Kind kind, ByteBuilder value, ByteBuilder out) {
    out.writeInt(Short.BYTES + id.length());
    out.writeInt(kind == Kind.FIELDS ? value.length() : -value.length());
    out.write(bucket >> Byte.SIZE);
    out.write(bucket);
    out.write(id.array(), 0, id.length());
    out.write(value.array(), 0, value.length());
  }

  SortRecord pointAt(byte[] records, int offset) {
    bytes = records;
    keyStart = offset + HEADER_BYTES;
    keyLength = intAt(offset);
    int length = intAt(offset + Integer.BYTES);
    valueLength = Math.abs(length);
    isReference = length < 0;
    return this;
  }

  int size() {
    return HEADER_BYTES + keyLength + valueLength;
  }

  void copyTo(ByteBuilder out) {
    out.write(bytes, keyStart - HEADER_BYTES, size());
  }

  int keyLength() {
    return keyLength;
  }

  int keyByte(int index) {
    return bytes[keyStart + index] & 0xFF;
  }

  /** The first index from {@code from} on at which the keys differ, or at which either ends. */
  int mismatch(SortRecord other, int from) {
    int end = Math.min(keyLength, other.keyLength);
    int at = from;
    while (at < end && bytes[keyStart + at] == other.bytes[other.keyStart + at]) {
      at++;
    }
    return at;
  }

  int compareKeys(SortRecord other) {
    int at = mismatch(other, 0);
    return at < keyLength && at < other.keyLength
        ? keyByte(at) - other.keyByte(at)
        : keyLength - other.keyLength;
  }

  int bucket() {
    return (short) ((keyByte(0) << Byte.SIZE) | keyByte(1));
  }

  byte[] id() {
    return Arrays.copyOfRange(bytes, keyStart + Short.BYTES, keyStart + keyLength);
  }

  Kind kind() {
    return isReference ? Kind.REFERENCE : Kind.FIELDS;
  }

  byte[] value() {
    return Arrays.copyOfRange(bytes, keyStart + keyLength, keyStart + keyLength + valueLength);
  }

  private int intAt(int at) {
    return Ints.fromBytes(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
  }
}
