package io.hiveojai.mapping.read;

import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.io.BytesWritable;

/** Takes binary values, and text as Base64. */
final class ToBinary extends Converter {
  private final BytesWritable writable = new BytesWritable();

  ToBinary() {
    super("BINARY");
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    writable.set(bytes, offset, length);
    value = writable;
  }

  @Override
  boolean parse(byte[] utf8, int start, int end) {
    try {
      byte[] bytes = Base64.getDecoder().decode(Arrays.copyOfRange(utf8, start, end));
      putBinary(bytes, 0, bytes.length);
      return true;
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  @Override
  String remedy() {
    return "Write the value as Base64 or declare the column as STRING";
  }
}
