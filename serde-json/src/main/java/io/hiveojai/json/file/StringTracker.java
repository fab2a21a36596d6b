package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.followsValue;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.precedesValue;

import java.io.IOException;

/**
 * Tells which bytes of possibly damaged JSON are inside strings.
 *
 * <p>A quote counts only where valid JSON could have it: an opening one after an opening bracket, a
 * comma or a colon, and a closing one before a closing bracket, a comma, a colon or a line break.
 * So a stray or a missing quote does not turn all later strings inside out.
 */
final class StringTracker {
  /** How far ahead a quote's neighbours are looked for. */
  private static final int REACH = 256;

  private final StreamWindow text;
  private boolean inString;
  private long escapedAt = -1;

  StringTracker(StreamWindow text) {
    this.text = text;
  }

  boolean inString() {
    return inString;
  }

  void reset() {
    inString = false;
    escapedAt = -1;
  }

  /**
   * Takes the next byte that is not white space, and returns whether it is outside all strings.
   * {@code previous} is the one before it.
   */
  boolean isOutside(long at, int c, int previous) throws IOException {
    if (!inString) {
      inString = c == '"' && precedesToken(previous) && !nextQuoteOpens(at);
      return !inString;
    }
    if (at != escapedAt) {
      if (c == '\\') {
        escapedAt = at + 1;
      } else if (c == '"') {
        inString = !canClose(at);
      }
    }
    return false;
  }

  private boolean canClose(long quote) throws IOException {
    for (long at = quote + 1; at <= quote + REACH; at++) {
      int c = text.at(at);
      if (isLineBreak(c) || !isBlank(c)) {
        return isLineBreak(c) || c == StreamWindow.END || c == ':' || followsValue(c);
      }
    }
    return true;
  }

  /** If the line's next quote can only open a string, this one has no partner. */
  private boolean nextQuoteOpens(long quote) throws IOException {
    int previous = '"';
    for (long at = quote + 1; at <= quote + REACH; at++) {
      int c = text.at(at);
      if (c == '"') {
        return precedesToken(previous) && !canClose(at);
      }
      if (isLineBreak(c) || c == StreamWindow.END) {
        break;
      }
      at += c == '\\' ? 1 : 0;
      previous = isBlank(c) ? previous : c;
    }
    return false;
  }

  private static boolean precedesToken(int c) {
    return c == '{' || precedesValue(c);
  }
}
