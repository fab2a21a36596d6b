package io.hiveojai.document.binary;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.Utf8MapSink;
import io.hiveojai.document.ValueSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;
import org.ojai.Value.Type;

/**
 * Writes a document's fields in the lossless binary form that {@link DocumentDecoder} reads. The
 * form is stored, so it must not change; docs/formats.md defines it.
 *
 * <p>Any call may throw {@link LimitException}.
 */
public final class DocumentEncoder implements ValueSink, ArraySink, Utf8MapSink {
  private final ByteBuilder out = new ByteBuilder();
  private final ByteBuilder name = new ByteBuilder();
  private final int[] lengthPositions = new int[Limits.NESTING];
  private int depth;

  /** Starts a document, forgetting the previous one. */
  public MapSink begin() {
    out.clear();
    depth = 0;
    return this;
  }

  /** The ended document's fields, valid until the next {@link #begin()}. */
  public ByteBuilder encoded() {
    return out;
  }

  /** Encodes all of a document's fields but its id. */
  public <E extends Exception> ByteBuilder withoutId(DocumentSource<E> document) throws E {
    begin();
    document.push(
        new MapSink() {
          @Override
          public @Nullable ValueSink field(String key) {
            return key.equals(FieldNames.ID) ? null : DocumentEncoder.this.field(key);
          }

          @Override
          public void end() {
            DocumentEncoder.this.end();
          }
        });
    return out;
  }

  @Override
  public ByteBuilder nameBuffer() {
    return name;
  }

  @Override
  public ValueSink field(byte[] utf8, int offset, int length) {
    writeBytes(utf8, offset, length);
    return this;
  }

  @Override
  public ValueSink element() {
    requireRoom(0);
    return this;
  }

  @Override
  public void end() {
    requireRoom(0);
    if (depth > 0) {
      int position = lengthPositions[--depth];
      out.setInt(position, out.length() - position - Integer.BYTES);
    }
  }

  @Override
  public void putNull() {
    out.write(Value.TYPE_CODE_NULL);
  }

  @Override
  public void putBoolean(boolean value) {
    writeTagged(Value.TYPE_CODE_BOOLEAN, value ? 1 : 0);
  }

  @Override
  public void putInteger(Type type, long value) {
    writeTagged(type.getCode(), value);
  }

  @Override
  public void putFloat(float value) {
    out.write(Value.TYPE_CODE_FLOAT);
    out.writeInt(Float.floatToRawIntBits(value));
  }

  @Override
  public void putDouble(double value) {
    long bits = Double.doubleToRawLongBits(value);
    out.write(Value.TYPE_CODE_DOUBLE);
    out.writeInt((int) (bits >>> 32));
    out.writeInt((int) bits);
  }

  @Override
  public void putDecimal(BigDecimal value) {
    BigInteger unscaled = value.unscaledValue();
    if (unscaled.bitLength() < Long.SIZE) {
      putDecimal(unscaled.longValue(), value.scale());
    } else {
      byte[] digits = unscaled.toByteArray();
      writeTagged(Value.TYPE_CODE_DECIMAL, value.scale());
      writeBytes(digits, 0, digits.length);
    }
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    writeTagged(Value.TYPE_CODE_DECIMAL, scale);
    out.write(0);
    writeSigned(unscaled);
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    out.write(Value.TYPE_CODE_STRING);
    writeBytes(utf8, offset, length);
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    out.write(Value.TYPE_CODE_BINARY);
    writeBytes(bytes, offset, length);
  }

  @Override
  public void putDate(int epochDay) {
    writeTagged(Value.TYPE_CODE_DATE, epochDay);
  }

  @Override
  public void putTime(int millisOfDay) {
    writeTagged(Value.TYPE_CODE_TIME, millisOfDay);
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    writeTagged(Value.TYPE_CODE_TIMESTAMP, epochSecond);
    out.writeVarint(nanos);
  }

  @Override
  public void putInterval(long millis) {
    writeTagged(Value.TYPE_CODE_INTERVAL, millis);
  }

  @Override
  public ArraySink putArray() {
    open(Value.TYPE_CODE_ARRAY);
    return this;
  }

  @Override
  public MapSink putMap() {
    open(Value.TYPE_CODE_MAP);
    return this;
  }

  private void open(byte tag) {
    // The document itself is the first level.
    if (depth == Limits.NESTING - 1) {
      throw LimitException.tooDeep();
    }
    out.write(tag);
    lengthPositions[depth++] = out.length();
    out.writeInt(0);
  }

  private void writeTagged(byte tag, long value) {
    out.write(tag);
    writeSigned(value);
  }

  private void writeSigned(long value) {
    out.writeVarint((value << 1) ^ (value >> 63));
  }

  private void writeBytes(byte[] bytes, int offset, int length) {
    requireRoom(length);
    out.writeVarint(length);
    out.write(bytes, offset, length);
  }

  private void requireRoom(int length) {
    if (length > Limits.DOCUMENT_BYTES - out.length()) {
      throw LimitException.tooLarge();
    }
  }
}
