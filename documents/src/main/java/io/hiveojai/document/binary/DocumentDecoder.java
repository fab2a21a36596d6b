package io.hiveojai.document.binary;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.ojai.Value;
import org.ojai.Value.Type;

/** A reusable cursor over what {@link DocumentEncoder} wrote. */
public final class DocumentDecoder {
  private byte[] bytes = new byte[0];
  private int position;

  /** Pushes the encoded fields into the sink, without ending it. Unwanted values are skipped. */
  public void pushFields(byte[] encoded, int offset, int length, MapSink sink) {
    reset(encoded, offset);
    pushFields(offset + length, sink);
  }

  public void reset(byte[] encoded, int offset) {
    bytes = encoded;
    position = offset;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int position() {
    return position;
  }

  /** A copy of all bytes from the cursor on. */
  public byte[] rest() {
    return Arrays.copyOfRange(bytes, position, bytes.length);
  }

  public DocumentDecoder seek(int offset) {
    position = offset;
    return this;
  }

  /** Reads the OJAI type code that starts a value. */
  public byte readTag() {
    return bytes[position++];
  }

  /** Reads a boolean, an integer, a date, a time, an interval, a scale or a count of seconds. */
  public long readSigned() {
    long zigzag = readVarint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Reads the length of a name, a string or a binary value, or a timestamp's nanoseconds. */
  public int readCount() {
    return (int) readVarint();
  }

  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  public double readDouble() {
    long high = readInt();
    return Double.longBitsToDouble((high << 32) | (readInt() & 0xFFFFFFFFL));
  }

  /** Whether the digits that follow a decimal's scale fit a long; if so, they are read next. */
  public boolean readDigitsAreSmall() {
    boolean small = bytes[position] == 0;
    if (small) {
      position++;
    }
    return small;
  }

  /** Reads the digits of a decimal that do not fit a long. */
  public BigInteger readLargeDigits() {
    int length = readCount();
    position += length;
    return new BigInteger(Arrays.copyOfRange(bytes, position - length, position));
  }

  /** Reads the header of a map or an array, and returns the position at which its contents end. */
  public int readEnd() {
    int length = readInt();
    return position + length;
  }

  /** Moves past a name, a string or a binary value. */
  public void skipBytes() {
    int length = readCount();
    position += length;
  }

  /** Moves past the value that starts here. */
  public void skipValue() {
    switch (readTag()) {
      case Value.TYPE_CODE_NULL:
        break;
      case Value.TYPE_CODE_FLOAT:
        position += Float.BYTES;
        break;
      case Value.TYPE_CODE_DOUBLE:
        position += Double.BYTES;
        break;
      case Value.TYPE_CODE_STRING:
      case Value.TYPE_CODE_BINARY:
        skipBytes();
        break;
      case Value.TYPE_CODE_DECIMAL:
        readVarint();
        if (readDigitsAreSmall()) {
          readVarint();
        } else {
          skipBytes();
        }
        break;
      case Value.TYPE_CODE_TIMESTAMP:
        readVarint();
        readVarint();
        break;
      case Value.TYPE_CODE_MAP:
      case Value.TYPE_CODE_ARRAY:
        position = readEnd();
        break;
      default:
        readVarint();
    }
  }

  private void pushFields(int end, MapSink sink) {
    while (position < end) {
      pushField(sink);
    }
  }

  /** Pushes the field that starts here, and moves past it. */
  public void pushField(MapSink sink) {
    int length = readCount();
    ValueSink value = sink.field(bytes, position, length);
    position += length;
    if (value == null) {
      skipValue();
    } else {
      pushValue(value);
    }
  }

  /** Pushes the value that starts here, and moves past it. */
  public void pushValue(ValueSink sink) {
    byte tag = readTag();
    switch (tag) {
      case Value.TYPE_CODE_NULL:
        sink.putNull();
        break;
      case Value.TYPE_CODE_BOOLEAN:
        sink.putBoolean(readSigned() != 0);
        break;
      case Value.TYPE_CODE_BYTE:
      case Value.TYPE_CODE_SHORT:
      case Value.TYPE_CODE_INT:
      case Value.TYPE_CODE_LONG:
        sink.putInteger(Type.valueOf(tag), readSigned());
        break;
      case Value.TYPE_CODE_FLOAT:
        sink.putFloat(readFloat());
        break;
      case Value.TYPE_CODE_DOUBLE:
        sink.putDouble(readDouble());
        break;
      case Value.TYPE_CODE_DECIMAL:
        pushDecimal(sink);
        break;
      case Value.TYPE_CODE_STRING:
      case Value.TYPE_CODE_BINARY:
        pushBytes(tag, sink);
        break;
      case Value.TYPE_CODE_DATE:
        sink.putDate((int) readSigned());
        break;
      case Value.TYPE_CODE_TIME:
        sink.putTime((int) readSigned());
        break;
      case Value.TYPE_CODE_TIMESTAMP:
        sink.putTimestamp(readSigned(), readCount());
        break;
      case Value.TYPE_CODE_INTERVAL:
        sink.putInterval(readSigned());
        break;
      case Value.TYPE_CODE_ARRAY:
        pushElements(readEnd(), sink.putArray());
        break;
      case Value.TYPE_CODE_MAP:
        MapSink fields = sink.putMap();
        pushFields(readEnd(), fields);
        fields.end();
        break;
      default:
        throw new IllegalStateException("Cannot decode a stored value with type code " + tag);
    }
  }

  private void pushDecimal(ValueSink sink) {
    int scale = (int) readSigned();
    if (readDigitsAreSmall()) {
      sink.putDecimal(readSigned(), scale);
    } else {
      sink.putDecimal(new BigDecimal(readLargeDigits(), scale));
    }
  }

  private void pushBytes(byte tag, ValueSink sink) {
    int length = readCount();
    if (tag == Value.TYPE_CODE_STRING) {
      sink.putString(bytes, position, length);
    } else {
      sink.putBinary(bytes, position, length);
    }
    position += length;
  }

  private void pushElements(int end, ArraySink sink) {
    while (position < end) {
      pushValue(sink.element());
    }
    sink.end();
  }

  public long readVarint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  private int readInt() {
    int at = position;
    position += Integer.BYTES;
    return (bytes[at] << 24)
        | ((bytes[at + 1] & 0xFF) << 16)
        | ((bytes[at + 2] & 0xFF) << 8)
        | (bytes[at + 3] & 0xFF);
  }
}
