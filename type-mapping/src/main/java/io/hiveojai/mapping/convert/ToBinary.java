package io.hiveojai.mapping.convert;

import io.hiveojai.mapping.table.Dialect;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.io.BytesWritable;

/** Takes binary values, and text as Base64 or, if the table says so, as it is. */
final class ToBinary extends Converter {
  private final BytesWritable writable = new BytesWritable();
  private final Dialect.BinaryFormat format;

  ToBinary(Dialect.BinaryFormat format) {
    super("BINARY");
    this.format = format;
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    if (format == Dialect.BinaryFormat.RAWSTRING && length > 0) {
      putBinary(utf8, offset, length);
    } else {
      super.putString(utf8, offset, length);
    }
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
