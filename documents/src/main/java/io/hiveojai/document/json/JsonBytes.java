package io.hiveojai.document.json;

import static io.hiveojai.document.text.Words.ONES;

import com.google.common.base.Utf8;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Words;

/** JSON text in UTF-8, with the searches that the tokenizer's shortcuts make in it. */
final class JsonBytes {
  /** What a search returns if the text is malformed, or is unusual and so left to Jackson. */
  static final int UNSURE = -1;

  private static final int NULL = word("null");
  private static final int TRUE = word("true");
  private static final int ALSE = word("alse");

  private byte[] bytes = {};
  private int end;

  void pointAt(byte[] json, int limit) {
    bytes = json;
    end = limit;
  }

  /** Beyond the end this is 0, which no token starts with. */
  byte at(int index) {
    return index < end ? bytes[index] : 0;
  }

  /** As {@link #at}, for eight bytes. */
  long wordAt(int index) {
    int left = end - index;
    if (left >= Long.BYTES) {
      return Words.at(bytes, index);
    }
    return left > 0 ? Words.first(bytes, index, left) : 0;
  }

  int skipBlanks(int start) {
    int at = start;
    while (at < end && bytes[at] <= ' ' && Ascii.isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The index of the closing quote of a key without escapes, whose opening quote is here. */
  int endOfKey(int quote) {
    if (at(quote) != '"') {
      return UNSURE;
    }
    int stop = endOfRun(quote + 1);
    return at(stop) == '"' ? stop : UNSURE;
  }

  /** Where the value starts that follows a key's closing quote. */
  int startOfValue(int quote) {
    int colon = skipBlanks(quote + 1);
    return at(colon) == ':' ? skipBlanks(colon + 1) : UNSURE;
  }

  /** The index just past the {@code true}, {@code false} or {@code null} that starts here. */
  int endOfLiteral(int start) {
    boolean isFalse = at(start) == 'f';
    int last = isFalse ? start + 1 : start;
    if (last > end - Integer.BYTES) {
      return UNSURE;
    }
    int word = (int) Words.at(bytes, last);
    return (isFalse ? word == ALSE : word == NULL || word == TRUE) ? last + Integer.BYTES : UNSURE;
  }

  /**
   * Passes over the characters of a string that stand for themselves. It stops at a quote, a
   * backslash, a control character, bytes that are not UTF-8, or the end.
   */
  int endOfRun(int start) {
    int at = skipAscii(start);
    return at(at) == '"' ? at : endOfMixedRun(at);
  }

  private int endOfMixedRun(int start) {
    int at = start;
    while (at(at) < 0) {
      int next = skipThreeByteCharacters(at);
      if (next == at) {
        // The leading ones of a character's first byte count its bytes.
        int length = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        if (length > end - at || !Utf8.isWellFormed(bytes, at, length)) {
          break;
        }
        next += length;
      }
      at = skipAscii(next);
    }
    return at;
  }

  /** Asian scripts have these. A first byte of E0 or ED allows only some second ones. */
  private int skipThreeByteCharacters(int start) {
    int at = start;
    for (int last = end - Integer.BYTES; at <= last; at += 3) {
      int word = (int) Words.at(bytes, at);
      if ((word & 0xC0C0F0) != 0x8080E0 || (word & 0xF) == 0 || (word & 0xF) == 0xD) {
        break;
      }
    }
    return at;
  }

  /** Passes over printable ASCII other than a quote and a backslash, eight bytes at a time. */
  private int skipAscii(int start) {
    int at = start;
    for (int last = end - Long.BYTES; at <= last; at += Long.BYTES) {
      long word = Words.at(bytes, at);
      // A byte's top bit ends up set if it is beyond ASCII, or if a subtraction borrows from it.
      long stops =
          (word
                  | (word - 0x20 * ONES)
                  | ((word ^ ('"' * ONES)) - ONES)
                  | ((word ^ ('\\' * ONES)) - ONES))
              & (ONES << 7);
      if (stops != 0) {
        return at + Words.firstSet(stops);
      }
    }
    while (at < end && bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\') {
      at++;
    }
    return at;
  }

  private static int word(String four) {
    return four.charAt(0) | four.charAt(1) << 8 | four.charAt(2) << 16 | four.charAt(3) << 24;
  }
}
