package io.hiveojai.document.json;

import static io.hiveojai.document.json.JsonBytes.UNSURE;

import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Digits;

/**
 * Finds the end of an object or an array that nothing reads, without making tokens of it. It
 * accepts only valid JSON. Where it is unsure, Jackson reads the same bytes and names the fault.
 */
final class SubtreeScanner {
  /** Jackson has a limit on the length of a number, which is well above this. */
  private static final int LONGEST_NUMBER = 100;

  /** In ASCII, each closing bracket is this far after its opening one. */
  private static final int TO_CLOSING = '}' - '{';

  private final JsonBytes text;

  SubtreeScanner(JsonBytes text) {
    this.text = text;
  }

  /** The index just past the value that starts here, which may have so many levels. */
  int endOf(int start, int levels) {
    int mostLevels = Math.min(levels, Long.SIZE);
    // A bit for each open level, set for an object. The innermost is the lowest.
    long objects = 0;
    int depth = 0;
    int at = start;
    while (at != UNSURE) {
      byte c = text.at(at);
      if (c == '{' || c == '[') {
        if (depth == mostLevels) {
          return UNSURE;
        }
        at = text.skipBlanks(at + 1);
        if (text.at(at) != c + TO_CLOSING) {
          depth++;
          objects = objects << 1 | (c == '{' ? 1 : 0);
          at = c == '{' ? skipKey(at) : at;
          continue;
        }
        at++;
      } else {
        at = endOfScalar(at);
      }
      for (; at != UNSURE && depth > 0; depth--, objects >>>= 1) {
        at = text.skipBlanks(at);
        if (text.at(at) == ',') {
          break;
        }
        at = text.at(at) == ((objects & 1) != 0 ? '}' : ']') ? at + 1 : UNSURE;
      }
      if (at == UNSURE || depth == 0) {
        return at;
      }
      at = text.skipBlanks(at + 1);
      at = (objects & 1) != 0 ? skipKey(at) : at;
    }
    return UNSURE;
  }

  /** As {@link #endOf}, but UNSURE for an object or an array. */
  int endOfScalar(int start) {
    byte c = text.at(start);
    return c == '"'
        ? endOfString(start + 1)
        : c > '9' ? text.endOfLiteral(start) : endOfNumber(start);
  }

  private int skipKey(int quote) {
    int closing = text.endOfKey(quote);
    return closing == UNSURE ? UNSURE : text.startOfValue(closing);
  }

  /** The index just past the string whose first character is here. */
  private int endOfString(int start) {
    int at = text.endOfRun(start);
    while (text.at(at) == '\\') {
      byte c = text.at(at + 1);
      if (c == 'u' && areHexDigits(at + 2)) {
        at = text.endOfRun(at + 6);
      } else if (c == '/' || c == '"' || c == 'n' || "\\tfbr".indexOf(c) >= 0) {
        at = text.endOfRun(at + 2);
      } else {
        return UNSURE;
      }
    }
    return text.at(at) == '"' ? at + 1 : UNSURE;
  }

  private boolean areHexDigits(int start) {
    boolean all = true;
    for (int at = start; at < start + 4; at++) {
      byte c = text.at(at);
      all &= Ascii.isDigit(c) || (char) ((c | 0x20) - 'a') < 6;
    }
    return all;
  }

  private int endOfNumber(int start) {
    int at = text.at(start) == '-' ? start + 1 : start;
    at = text.at(at) == '0' && Ascii.isDigit(text.at(at + 1)) ? UNSURE : endOfDigits(at);
    if (at != UNSURE && text.at(at) == '.') {
      at = endOfDigits(at + 1);
    }
    if (at != UNSURE && (text.at(at) | 0x20) == 'e') {
      at = endOfDigits(text.at(at + 1) == '-' || text.at(at + 1) == '+' ? at + 2 : at + 1);
    }
    return at - start > LONGEST_NUMBER ? UNSURE : at;
  }

  private int endOfDigits(int start) {
    int at = start;
    int count;
    do {
      count = Digits.count(text.wordAt(at));
      at += count;
    } while (count == Long.BYTES);
    return at == start ? UNSURE : at;
  }
}
