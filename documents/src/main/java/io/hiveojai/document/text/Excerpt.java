package io.hiveojai.document.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;

/** Users' values as an error message shows them: on one line, and cut short if long. */
public final class Excerpt {
  private static final int LENGTH = 80;

  private Excerpt() {}

  public static String of(String text) {
    return cut(text).replaceAll("\\p{Cntrl}", " ");
  }

  public static String of(byte[] utf8, int offset, int length) {
    return of(start(utf8, offset, length));
  }

  public static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(cut(text))) + '"';
  }

  public static String quoted(byte[] utf8, int offset, int length) {
    return quoted(start(utf8, offset, length));
  }

  public static String hex(byte[] bytes, int offset, int length) {
    StringBuilder text = new StringBuilder("0x");
    for (int i = 0; i < Math.min(length, LENGTH); i++) {
      text.append(String.format("%02X", bytes[offset + i]));
    }
    return cut(text.toString());
  }

  private static String start(byte[] utf8, int offset, int length) {
    return new String(utf8, offset, Math.min(length, 4 * (LENGTH + 1)), StandardCharsets.UTF_8);
  }

  private static String cut(String text) {
    if (text.length() <= LENGTH) {
      return text;
    }
    int end = Character.isLowSurrogate(text.charAt(LENGTH)) ? LENGTH - 1 : LENGTH;
    return text.substring(0, end) + "...";
  }
}
