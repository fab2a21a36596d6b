package io.hiveojai.mapping.convert;

import io.hiveojai.document.text.Ascii;
import org.apache.hadoop.io.BooleanWritable;

/** Takes booleans, and the words true and false in any letter case. */
final class ToBoolean extends Converter {
  private final BooleanWritable writable = new BooleanWritable();

  ToBoolean() {
    super("BOOLEAN");
  }

  @Override
  public void putBoolean(boolean truth) {
    writable.set(truth);
    value = writable;
  }

  @Override
  boolean parse(byte[] utf8, int start, int end) {
    boolean truth = Ascii.isWord(utf8, start, end, "true");
    if (!truth && !Ascii.isWord(utf8, start, end, "false")) {
      return false;
    }
    putBoolean(truth);
    return true;
  }
}
