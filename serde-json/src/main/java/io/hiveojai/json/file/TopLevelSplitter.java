package io.hiveojai.json.file;

import static io.hiveojai.json.file.JsonPunctuation.isOpening;
import static io.hiveojai.json.file.JsonPunctuation.isSyncPoint;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes as records the objects at the top level of the text, and in arrays at its top level. */
final class TopLevelSplitter extends RecordSplitter {
  private final DamagedRecordFinder damage;
  private long arrayStart = -1;

  TopLevelSplitter(StreamWindow text, long splitEnd) {
    super(text, splitEnd);
    damage = new DamagedRecordFinder(text);
  }

  @Override
  boolean findRecord(@Nullable Probe probe) throws IOException {
    while (!finished) {
      // Just past the previous byte, which at a sync point is the closing bracket.
      long gapStart = position;
      boolean lineBreak = skipGap();
      int c = text.at(position);
      if (c == StreamWindow.END || (lineBreak && indent == 0 && isSyncPoint(previous, c))) {
        finished = c == StreamWindow.END || gapStart > splitEnd;
        damage.passSyncPoint();
        if (arrayStart >= 0) {
          return reportUnclosedArray();
        }
      }
      if (!finished && c == '[' && arrayStart < 0) {
        recordStart = position;
        text.keepFrom(recordStart);
        if (extendTo(damage.afterArrayStart(recordStart))) {
          return true;
        }
      }
      if (!finished && !skipBracket(c) && !skipSeparator(c)) {
        readRecord(c, probe);
        return true;
      }
    }
    return false;
  }

  /** Skips a bracket of a top-level array. */
  private boolean skipBracket(int c) {
    if (c == '[' && arrayStart < 0) {
      arrayStart = position;
      // The first element may follow on this line, with the others aligned below it.
      indent++;
    } else if (c == ']' && arrayStart >= 0) {
      arrayStart = -1;
    } else {
      return false;
    }
    pass(c);
    return true;
  }

  private void readRecord(int first, @Nullable Probe probe) throws IOException {
    boolean inArray = arrayStart >= 0;
    if (delimit(first, probe, inArray ? ']' : NO_BRACKET)) {
      extendTo(damage.afterObject(recordStart, position, indent, inArray));
    } else if (problem == null && !isOpening(first)) {
      extendTo(damage.afterText(recordStart));
    }
  }

  /** Extends the current record to the end of the damage that was found, if any. */
  private boolean extendTo(long end) {
    boolean longer = end > position;
    if (longer) {
      probed = false;
      endAt(end, '}');
    }
    return longer;
  }

  private boolean reportUnclosedArray() {
    long start = arrayStart;
    arrayStart = -1;
    previous = NO_BRACKET;
    return report(
        start, "the array that starts there is not closed, so the file may have been cut off");
  }
}
