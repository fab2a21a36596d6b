package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.isClosing;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.isOpening;
import static io.hiveojai.json.file.JsonPunctuation.isSyncPoint;
import static io.hiveojai.json.file.JsonPunctuation.precedesValue;

import io.hiveojai.document.Limits;
import java.io.IOException;

/**
 * Finds where one record ends, without parsing it.
 *
 * <p>A sound record ends where its brackets balance. A broken one, such as a truncated line, ends
 * before the next line that opens a value and is indented no further than the record itself. In
 * JSON lines that is the next line. In a pretty-printed file the rule skips the record's nested
 * objects, which must not be taken for records.
 */
final class RecordEndFinder {
  private static final long NONE = -1;

  private final StreamWindow text;
  private final StringTracker strings;

  private long start;
  private int indent;
  private int closer;
  private boolean isNested;
  private boolean bracketed;
  private long at;

  /** How far the line is indented so far, or -1 once it has had more than white space. */
  private int column;

  private long end;
  private int lastByte;
  private long resumeAt;
  private int byteBeforeResume;
  private int lastIndent;
  private int depth;
  private boolean broken;
  private boolean tooLarge;

  /** Whether the record's keys or elements start lines that are indented no further than it is. */
  private boolean flat;

  RecordEndFinder(StreamWindow text) {
    this.text = text;
    strings = new StringTracker(text);
  }

  /** The offset just past the record's last byte that is not white space. */
  long end() {
    return end;
  }

  /** Whether the record ends with the bracket that closes it. */
  boolean isBalanced() {
    return bracketed && !broken && depth == 0;
  }

  int lastByte() {
    return lastByte;
  }

  /** How far the last line that the scan entered is indented. */
  int lastIndent() {
    return lastIndent;
  }

  /**
   * Returns false, without an end, as soon as the record is larger than the limit.
   *
   * @param lineIndent of the line in which the record starts
   * @param outerCloser the bracket that closes what holds the record, if anything does
   */
  boolean scan(long recordStart, int lineIndent, int outerCloser) throws IOException {
    start = recordStart;
    indent = lineIndent;
    closer = outerCloser;
    isNested = isClosing(outerCloser);
    bracketed = isOpening(text.at(start));
    at = start;
    column = -1;
    end = start;
    lastByte = ',';
    resumeAt = NONE;
    depth = 0;
    strings.reset();
    broken = false;
    flat = false;
    tooLarge = false;
    return scanUpTo(Limits.DOCUMENT_BYTES);
  }

  /**
   * Goes on to the end of a record that is too large, and keeps none of its text. Returns false if
   * the record is longer than {@code mostBytes} too.
   */
  boolean skipRest(long mostBytes) throws IOException {
    tooLarge = true;
    return scanUpTo(mostBytes);
  }

  private boolean scanUpTo(long mostBytes) throws IOException {
    for (int c; (c = text.at(at)) != StreamWindow.END; at++) {
      if (at - start >= mostBytes && (bracketed || !isLineBreak(c))) {
        return false;
      }
      if (tooLarge) {
        text.keepFrom(at);
        resumeAt = NONE;
      }
      if (isLineBreak(c)) {
        if (!bracketed) {
          return true;
        }
        broken |= strings.inString();
        column = 0;
      } else if (isBlank(c)) {
        column += column < 0 ? 0 : 1;
      } else {
        if (column >= 0) {
          lastIndent = column;
          if (column == 0 && isSyncPoint(lastByte, c)) {
            break;
          }
          startLine(c);
        }
        column = -1;
        if (strings.isOutside(at, c, lastByte)) {
          if (!bracketed && isNested && depth == 0 && (c == ',' || c == closer)) {
            return true;
          }
          countBracket(c);
        }
        end = at + 1;
        lastByte = c;
        if (bracketed && !broken && depth == 0) {
          return true;
        }
      }
      if (broken && resumeAt != NONE) {
        break;
      }
    }
    if (resumeAt != NONE) {
      end = resumeAt;
      lastByte = byteBeforeResume;
    }
    return true;
  }

  private void startLine(int c) {
    boolean firstWasNested = resumeAt != NONE && precedesValue(byteBeforeResume);
    boolean nextElement = c == '{' && lastByte == ',' && firstWasNested && !isNested && !broken;
    if (column <= indent && (c == '"' || nextElement)) {
      flat = true;
      resumeAt = NONE;
    }
    if (resumeAt == NONE && resumesAt(c)) {
      resumeAt = end;
      byteBeforeResume = lastByte;
    }
  }

  private boolean resumesAt(int c) {
    if (isClosing(c)) {
      return c == closer && column < indent;
    }
    // Printed without indentation, a nested object starts a line too.
    boolean mayBeNested = flat && precedesValue(lastByte);
    return isOpening(c) && column <= indent && !mayBeNested;
  }

  private void countBracket(int c) {
    if (isOpening(c)) {
      broken |= ++depth > Limits.NESTING;
    } else if (isClosing(c) && depth > 0) {
      depth--;
    }
  }
}
