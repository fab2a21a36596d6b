package io.hiveojai.mapping.convert;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.text.Excerpt;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.io.Text;

/** Takes every value: a scalar as it is spelled, an array or a map as its JSON text. */
abstract class ToText extends Converter {
  ToText(String typeName) {
    super(typeName);
  }

  @Override
  protected final void putBare(String text) {
    putQuoted(text);
  }

  @Override
  protected final void putQuoted(String text) {
    byte[] ascii = text.getBytes(StandardCharsets.ISO_8859_1);
    putString(ascii, 0, ascii.length);
  }

  @Override
  final void putJson(ByteBuilder text) {
    putString(text.array(), 0, text.length());
  }

  private static int countCharacters(byte[] utf8, int offset, int length) {
    int count = 0;
    for (int i = offset; i < offset + length; i++) {
      if ((utf8[i] & 0xC0) != 0x80) {
        count++;
      }
    }
    return count;
  }

  static final class ToString extends ToText {
    private final Text writable = new Text();

    ToString() {
      super("STRING");
    }

    @Override
    public void putString(byte[] utf8, int offset, int length) {
      writable.set(utf8, offset, length);
      value = writable;
    }
  }

  static final class ToVarchar extends ToText {
    private final HiveVarcharWritable writable = new HiveVarcharWritable();
    private final int width;

    ToVarchar(String typeName, int width) {
      super(typeName);
      this.width = width;
    }

    @Override
    public void putString(byte[] utf8, int offset, int length) {
      if (length > width && countCharacters(utf8, offset, length) > width) {
        overflow(Excerpt.quoted(utf8, offset, length));
      } else {
        // Only the setters that take a String refresh the Writable's cached character count.
        writable.set(new String(utf8, offset, length, StandardCharsets.UTF_8), -1);
        value = writable;
      }
    }
  }

  static final class ToChar extends ToText {
    private final HiveCharWritable writable = new HiveCharWritable();
    private final int width;

    ToChar(String typeName, int width) {
      super(typeName);
      this.width = width;
    }

    @Override
    public void putString(byte[] utf8, int offset, int length) {
      int stripped = length;
      while (stripped > 0 && utf8[offset + stripped - 1] == ' ') {
        stripped--;
      }
      if (stripped > width && countCharacters(utf8, offset, stripped) > width) {
        overflow(Excerpt.quoted(utf8, offset, length));
      } else {
        writable.set(new String(utf8, offset, stripped, StandardCharsets.UTF_8), width);
        value = writable;
      }
    }
  }
}
