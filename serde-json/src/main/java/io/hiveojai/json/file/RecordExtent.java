package io.hiveojai.json.file;

import static io.hiveojai.json.file.RecordSplitter.isBlank;
import static io.hiveojai.json.file.RecordSplitter.isLineBreak;
import static io.hiveojai.json.file.RecordSplitter.isSeam;

import io.hiveojai.document.Limits;
import java.io.IOException;

/**
 * Finds where one record ends, without parsing it.
 *
 * <p>A record whose brackets balance ends there. One that is broken, as by a cut, ends before the
 * first later line that opens a value and is indented no further than the record. That is the next
 * line of JSON lines, and in a pretty-printed file it passes over the record's nested objects,
 * which must not be taken for records.
 */
final class RecordExtent {
  private static final long NONE = -1;

  private final Window text;

  private long end;
  private int lastByte;
  private long resumeAt;
  private int byteBeforeResume;
  private int lastIndent;
  private int depth;
  private boolean inString;
  private boolean escaped;
  private boolean broken;
  private boolean tooLarge;

  /** Whether the record's keys or elements start lines that are indented no further than it is. */
  private boolean flat;

  RecordExtent(Window text) {
    this.text = text;
  }

  /** The offset just past the record's last byte that is not white space. */
  long end() {
    return end;
  }

  int lastByte() {
    return lastByte;
  }

  /** How far the last line that the scan entered is indented. */
  int lastIndent() {
    return lastIndent;
  }

  boolean isTooLarge() {
    return tooLarge;
  }

  /** Holds on to no more text than the largest record has. */
  void scan(long start, int indent, boolean inArray) throws IOException {
    end = start;
    resumeAt = NONE;
    depth = 0;
    inString = false;
    escaped = false;
    broken = false;
    boolean bracketed = text.at(start) == '{' || text.at(start) == '[';
    flat = false;
    tooLarge = false;
    int column = -1;
    long at = start;
    for (int c; (c = text.at(at)) != Window.END; at++) {
      if (at - start >= Limits.DOCUMENT_BYTES) {
        tooLarge = true;
        text.keepFrom(at);
        resumeAt = NONE;
      }
      if (isLineBreak(c)) {
        if (!bracketed) {
          return;
        }
        broken |= inString;
        column = 0;
      } else if (isBlank(c)) {
        escaped = false;
        column += column < 0 ? 0 : 1;
      } else {
        if (column >= 0) {
          lastIndent = column;
          if (column == 0 && isSeam(lastByte, c)) {
            break;
          }
          startLine(c, column, indent, inArray);
        }

        column = -1;
        if (!bracketed && inArray && depth == 0 && !inString && (c == ',' || c == ']')) {
          return;
        }
        follow(c);
        end = at + 1;
        lastByte = c;
        if (bracketed && !broken && depth == 0) {
          return;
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
  }

  private void startLine(int c, int column, int indent, boolean inArray) {
    boolean firstWasNested = resumeAt != NONE && precedesValue(byteBeforeResume);
    boolean nextElement = c == '{' && lastByte == ',' && firstWasNested && !inArray && !broken;
    if (column <= indent && (c == '"' || nextElement)) {
      flat = true;
      resumeAt = NONE;
    }
    if (resumeAt == NONE && resumesAt(c, column, indent, inArray)) {
      resumeAt = end;
      byteBeforeResume = lastByte;
    }
  }

  private boolean resumesAt(int c, int column, int indent, boolean inArray) {
    if (c == ']') {
      return inArray && column < indent;
    }
    // Printed without indentation, a nested object starts a line too.
    boolean mayBeNested = flat && precedesValue(lastByte);
    return (c == '{' || c == '[') && column <= indent && !mayBeNested;
  }

  private static boolean precedesValue(int c) {
    return c == '[' || c == ',' || c == ':';
  }

  private void follow(int c) {
    if (inString) {
      inString = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (c == '"') {
      inString = true;
    } else if (c == '{' || c == '[') {
      broken |= ++depth > Limits.NESTING;
    } else if ((c == '}' || c == ']') && depth > 0) {
      depth--;
    }
  }
}
