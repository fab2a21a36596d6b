package io.hiveojai.document.binary;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** One value in the form that {@link DocumentEncoder} writes. Equal bytes make equal values. */
public final class EncodedValue {
  private final byte[] bytes;
  private final int start;
  private final int end;

  private EncodedValue(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  /** The fields of a document, in their order. They are views of the bytes. */
  public static Map<String, EncodedValue> fieldsOf(byte[] document, int length) {
    return fields(document, 0, length);
  }

  public boolean isNull() {
    return bytes[start] == Value.TYPE_CODE_NULL;
  }

  public boolean isMap() {
    return bytes[start] == Value.TYPE_CODE_MAP;
  }

  public boolean isArray() {
    return bytes[start] == Value.TYPE_CODE_ARRAY;
  }

  /** The fields of this value, which must be a map. */
  public Map<String, EncodedValue> fields() {
    return fields(bytes, start + 1 + Integer.BYTES, end);
  }

  /** The elements of this value, which must be an array. */
  public List<EncodedValue> elements() {
    List<EncodedValue> elements = new ArrayList<>();
    DocumentDecoder in = new DocumentDecoder();
    for (in.reset(bytes, start + 1 + Integer.BYTES); in.position() < end; ) {
      elements.add(read(in));
    }
    return elements;
  }

  /** Writes the value as the encoder's next one. */
  public void copyTo(DocumentEncoder encoder) {
    encoder.encoded().write(bytes, start, end - start);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EncodedValue && view().equals(((EncodedValue) other).view());
  }

  @Override
  public int hashCode() {
    return view().hashCode();
  }

  private ByteBuffer view() {
    return ByteBuffer.wrap(bytes, start, end - start);
  }

  private static Map<String, EncodedValue> fields(byte[] bytes, int start, int end) {
    Map<String, EncodedValue> fields = new LinkedHashMap<>();
    DocumentDecoder in = new DocumentDecoder();
    for (in.reset(bytes, start); in.position() < end; ) {
      int length = in.readCount();
      String name = new String(bytes, in.position(), length, StandardCharsets.UTF_8);
      fields.put(name, read(in.seek(in.position() + length)));
    }
    return fields;
  }

  private static EncodedValue read(DocumentDecoder in) {
    int start = in.position();
    in.skipValue();
    return new EncodedValue(in.bytes(), start, in.position());
  }
}
