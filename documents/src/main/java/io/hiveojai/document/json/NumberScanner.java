package io.hiveojai.document.json;

import static io.hiveojai.document.json.JsonBytes.UNSURE;
import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.text.Digits;

/** Reads a JSON number that has no exponent and whose digits fit a long. */
final class NumberScanner {
  private final JsonBytes text;
  private long unscaled;
  private int scale;

  NumberScanner(JsonBytes text) {
    this.text = text;
  }

  long unscaled() {
    return unscaled;
  }

  int scale() {
    return scale;
  }

  /** Returns the index just past the number that starts here, or UNSURE. */
  int read(int start) {
    boolean negative = text.at(start) == '-';
    int first = negative ? start + 1 : start;
    unscaled = 0;
    scale = 0;
    int at = appendDigits(first);
    int whole = at - first;
    if (text.at(at) == '.') {
      int point = at;
      at = appendDigits(point + 1);
      scale = at - point - 1;
      if (scale == 0 || unscaled >= Digits.tenTo(DIGITS_IN_A_LONG)) {
        return UNSURE;
      }
    }
    // A number of 19 digits that does not fit has become negative.
    if (whole + scale > DIGITS_IN_A_LONG + 1
        || unscaled < 0
        || whole == 0
        || (whole > 1 && text.at(first) == '0')
        || (text.at(at) | 0x20) == 'e'
        || (unscaled == 0 && negative)) {
      return UNSURE;
    }
    unscaled = negative ? -unscaled : unscaled;
    return at;
  }

  private int appendDigits(int start) {
    int at = start;
    int count;
    do {
      long word = text.wordAt(at);
      count = Digits.count(word);
      if (count > 0) {
        unscaled = unscaled * Digits.tenTo(count) + Digits.value(word, count);
      }
      at += count;
    } while (count == Long.BYTES);
    return at;
  }
}
