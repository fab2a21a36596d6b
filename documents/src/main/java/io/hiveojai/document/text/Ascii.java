package io.hiveojai.document.text;

/** Tests on UTF-8 text that need no String. */
public final class Ascii {
  private Ascii() {}

  public static boolean isDigit(byte c) {
    return c >= '0' && c <= '9';
  }

  /** Whether the byte is white space to JSON. */
  public static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
  }

  /** The index of the first byte that is not white space, or {@code end}. */
  public static int skipBlanks(byte[] utf8, int start, int end) {
    int at = start;
    while (at < end && isBlank(utf8[at])) {
      at++;
    }
    return at;
  }

  /** The index just past the last byte that is not white space, or {@code start}. */
  public static int trimEnd(byte[] utf8, int start, int end) {
    int at = end;
    while (at > start && isBlank(utf8[at - 1])) {
      at--;
    }
    return at;
  }

  /** Whether the text is the given lower-case word, in any letter case. */
  public static boolean isWord(byte[] utf8, int start, int end, String word) {
    if (end - start != word.length()) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if ((utf8[i] | 0x20) != word.charAt(i - start)) {
        return false;
      }
    }
    return true;
  }
}
