package io.hiveojai.document.text;

/** Tests on UTF-8 text that need no String. */
public final class Ascii {
  private Ascii() {}

  public static boolean isDigit(byte c) {
    return c >= '0' && c <= '9';
  }

  /** Whether the byte is white space to JSON. */
  public static boolean isBlank(byte c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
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
