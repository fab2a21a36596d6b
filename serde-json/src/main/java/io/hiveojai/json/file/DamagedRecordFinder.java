package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.followsValue;
import static io.hiveojai.json.file.JsonPunctuation.isClosing;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.isOpening;
import static io.hiveojai.json.file.JsonPunctuation.precedesValue;

import java.io.IOException;

/**
 * Finds the end of a damaged record that has more closing braces than opening ones, because it has
 * one too many or has lost its start. The objects nested in such a record look like records of
 * their own, and must not be read as rows.
 *
 * <p>The evidence is a closing brace that matches nothing, which valid JSON never has. A search
 * never passes a sync point; see {@link RecordSplitter}.
 */
final class DamagedRecordFinder {
  /** How far a search goes where the text is known to be damaged. */
  private static final int REACH = 8 << 20;

  /** How far it goes where nothing is known to be wrong, which costs valid files time too. */
  private static final int SHORT_REACH = 64 << 10;

  private static final long NONE = -1;

  private final StreamWindow text;
  private final StringTracker strings;

  /** Whether a list of objects that starts here may lie inside a record that lost its start. */
  private boolean atPossibleCut = true;

  /** No search starts before this, so that a file full of faults is still read in linear time. */
  private long searchedTo;

  private long nextStart;

  DamagedRecordFinder(StreamWindow text) {
    this.text = text;
    strings = new StringTracker(text);
  }

  void passSyncPoint() {
    atPossibleCut = true;
  }

  /** For text that does not start with a bracket: the end of its damaged record, or -1. */
  long afterText(long start) throws IOException {
    return searchOnce(start, ',');
  }

  /**
   * For an array that seems to be at the top level: the end of the damaged record that it belongs
   * to, or -1 if it is sound.
   */
  long afterArrayStart(long start) throws IOException {
    return searchElements(start + 1, '[');
  }

  /**
   * For an object that seems to be a record: the end of the damaged record that it belongs to, or
   * -1 if it is sound.
   *
   * @param indent of the line in which the object starts
   */
  long afterObject(long start, long end, int indent, boolean inArray) throws IOException {
    long at = text.skipBlanks(end);
    boolean comma = text.at(at) == ',';
    boolean listed = comma && !inArray && startOfLine(at, end) == NONE;
    at = comma ? text.skipBlanks(at + 1) : at;
    int next = text.at(at);
    if (isOpening(next)) {
      return listed ? searchElements(end, ',') : NONE;
    }
    if (next == StreamWindow.END || (next == ']' && inArray)) {
      return NONE;
    }
    long nextLine = startOfLine(at, end);
    if (nextLine == NONE) {
      return searchOnce(end, '}');
    }
    // A later line may also belong to the next record, if that lost its start. Indentation decides.
    long nextIndent = text.skipBlanks(nextLine) - nextLine;
    long lastLine = startOfLine(end - 1, start);
    boolean continues;
    if (lastLine == NONE) {
      continues =
          isClosing(next)
              ? nextIndent < indent || (start == 0 && nextIndent > 0)
              : next == '"' && nextIndent > indent;
    } else {
      boolean closedByLayout =
          text.skipBlanks(lastLine) == end - 1 && end - 1 - lastLine < nextIndent;
      continues =
          !closedByLayout && (isClosing(next) || (next == '"' && (comma || nextIndent > indent)));
    }
    return continues ? searchOnce(end, '}') : NONE;
  }

  private long searchElements(long from, int before) throws IOException {
    if (!atPossibleCut) {
      return NONE;
    }
    atPossibleCut = false;
    return search(from, before, SHORT_REACH, Place.AMONG_ELEMENTS);
  }

  private long searchOnce(long from, int before) throws IOException {
    if (from < searchedTo) {
      return NONE;
    }
    long end = search(from, before, REACH, Place.UNKNOWN);
    searchedTo = nextStart;
    return end;
  }

  /**
   * Returns the offset past the last unmatched closing brace in what can be the end of one record.
   * Sets {@link #nextStart} to where another search could find more.
   */
  private long search(long from, int before, int reach, Place initial) throws IOException {
    Place place = initial;
    long end = NONE;
    long lastValue = from;
    int previous = before;
    int depth = 0;
    boolean startsLine = false;
    strings.reset();
    long at = from;
    for (int c; (c = text.at(at)) != StreamWindow.END; at++) {
      if (at - from >= reach) {
        nextStart = from + reach / 2;
        return end;
      }
      if (isLineBreak(c)) {
        startsLine = true;
        strings.reset();
      }
      if (isBlank(c)) {
        continue;
      }
      if (end != NONE && startsLine && isClosing(previous) && !followsValue(c)) {
        break;
      }
      if (strings.isOutside(at, c, previous)) {
        if (isOpening(c)) {
          if (!precedesValue(previous)) {
            break;
          }
          if (depth++ == 0) {
            lastValue = at;
            place = previous == ':' ? place : Place.AMONG_ELEMENTS;
          }
        } else if (depth > 0) {
          depth -= isClosing(c) ? 1 : 0;
        } else if (c == ']') {
          place = Place.UNKNOWN;
        } else if (place == Place.AMONG_ELEMENTS && (c == '}' || c == ':')) {
          // No array has these, so the values passed were records, and this is new damage.
          nextStart = lastValue;
          return end;
        } else if (c == '}') {
          end = at + 1;
        }
      }
      previous = c;
      startsLine = false;
    }
    nextStart = at;
    return end;
  }

  /** Where the line with this offset starts, or -1 if that is before {@code earliest}. */
  private long startOfLine(long offset, long earliest) throws IOException {
    for (long at = offset - 1; at >= earliest; at--) {
      if (isLineBreak(text.at(at))) {
        return at + 1;
      }
    }
    return NONE;
  }

  /** What directly holds the text that a search has reached. */
  private enum Place {
    UNKNOWN,
    AMONG_ELEMENTS
  }
}
