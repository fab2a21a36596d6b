package io.hiveojai.json.file;

/** The classes of bytes by which records are found. */
final class JsonPunctuation {
  private JsonPunctuation() {}

  static boolean isOpening(int c) {
    return c == '{' || c == '[';
  }

  static boolean isClosing(int c) {
    return c == '}' || c == ']';
  }

  static boolean precedesValue(int c) {
    return c == '[' || c == ',' || c == ':';
  }

  static boolean followsValue(int c) {
    return c == ',' || isClosing(c);
  }

  /** No value can hold these two with only white space between. See {@link RecordSplitter}. */
  static boolean isSyncPoint(int before, int after) {
    return isClosing(before) && isOpening(after);
  }

  /** Old Macs end a line with a carriage return alone. */
  static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }
}
