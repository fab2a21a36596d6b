package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.isClosing;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.isOpening;
import static io.hiveojai.json.file.JsonPunctuation.isSyncPoint;

import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts UTF-8 text into records: the objects at its top level, and in arrays at its top level.
 *
 * <p>Hadoop divides a file into splits at arbitrary bytes, so a reader must find a record boundary
 * without knowing what came before. It looks for a <em>sync point</em>: a closing bracket, white
 * space, and an opening bracket at the very start of a line. A string cannot hold a line break, and
 * inside a value a comma would have to come between, so a sync point is at the top level in any
 * layout.
 *
 * <p>A split starts at the first sync point whose closing bracket lies in it, and ends at the first
 * that lies beyond it. No state is kept across a sync point, so even malformed text gives the same
 * records however the file is split.
 */
public final class RecordSplitter {
  private static final int CAPACITY = 1 << 18;

  /** This much is read ahead, so that a probe seldom meets the window's end. */
  private static final int LOOK_AHEAD = CAPACITY / 4;

  /**
   * A few kilobytes of a compressed file can hold a record of terabytes. The search for the end of
   * one that is to be skipped gives up after this much.
   */
  private static final int MOST_DECOMPRESSED_BYTES = 256 << 20;

  private static final int NO_BRACKET = ' ';

  private final StreamWindow text;
  private final RecordEndFinder extent;
  private final DamagedRecordFinder damage;
  private final long splitEnd;
  private long mostSkippedBytes = Long.MAX_VALUE;

  private long position;
  private boolean seekingSyncPoint;
  private boolean finished;
  private long arrayStart = -1;
  private int previous = NO_BRACKET;
  private int indent;

  private long recordStart;
  private int recordLength;
  private boolean probed;
  private boolean tooLarge;
  private @Nullable String problem;

  /** Parses a record and reports its end, so that the splitter need not scan the same bytes too. */
  public interface Probe {
    /** The index just past the valid object that starts here, or -1 if there is none. */
    int endOfObject(byte[] json, int start, int limit);
  }

  /** The stream stands at {@code splitStart}, and may be read past {@code splitEnd}. */
  public RecordSplitter(InputStream in, long splitStart, long splitEnd) {
    this(in, splitStart, splitEnd, CAPACITY);
  }

  RecordSplitter(InputStream in, long splitStart, long splitEnd, int capacity) {
    this.splitEnd = splitEnd;
    text = new StreamWindow(in, splitStart, capacity);
    extent = new RecordEndFinder(text);
    damage = new DamagedRecordFinder(text);
    position = splitStart;
    seekingSyncPoint = splitStart > 0;
  }

  /** Splits the whole contents of a compressed file. */
  public static RecordSplitter ofDecompressed(InputStream in) {
    RecordSplitter whole = new RecordSplitter(in, 0, Long.MAX_VALUE);
    whole.mostSkippedBytes = MOST_DECOMPRESSED_BYTES;
    return whole;
  }

  /**
   * Moves to the next record, which may be malformed. Returns false after the split's last. A
   * record that is too large is reported at the limit, and only the next call reads the rest of it.
   */
  public boolean next(@Nullable Probe probe) throws IOException {
    problem = null;
    probed = false;
    if (seekingSyncPoint) {
      seekSyncPoint();
    }
    if (tooLarge) {
      skipOversizedRecord();
    }
    while (!finished) {
      // Just past the previous byte, which at a sync point is the closing bracket.
      long gapStart = position;
      boolean lineBreak = skipGap();
      int c = text.at(position);
      if (c == StreamWindow.END || (lineBreak && indent == 0 && isSyncPoint(previous, c))) {
        finished = c == StreamWindow.END || gapStart > splitEnd;
        damage.passSyncPoint();
        if (arrayStart >= 0) {
          reportUnclosedArray();
          return true;
        }
      }
      if (!finished && c == '[' && arrayStart < 0) {
        recordStart = position;
        text.keepFrom(recordStart);
        if (extendTo(damage.afterArrayStart(recordStart))) {
          return true;
        }
      }
      if (!finished && !skipPunctuation(c)) {
        readRecord(c, probe);
        return true;
      }
    }
    return false;
  }

  /** The record's text is in this array, until the next call of {@link #next}. */
  public byte[] array() {
    return text.array();
  }

  public int index() {
    return recordLength == 0 ? 0 : text.index(recordStart);
  }

  public int length() {
    return recordLength;
  }

  /** Where the record starts in the stream. */
  public long offset() {
    return recordStart;
  }

  /** Whether the probe has parsed this very record. */
  public boolean wasProbed() {
    return probed;
  }

  /**
   * Set for a bad record that has no text to parse: one that is too large, or an unclosed array.
   */
  public @Nullable String problem() {
    return problem;
  }

  private void seekSyncPoint() throws IOException {
    seekingSyncPoint = false;
    while (position < splitEnd) {
      text.keepFrom(position);
      int c = text.at(position++);
      if (c == StreamWindow.END) {
        break;
      }
      if (isClosing(c) && skipGap() && indent == 0 && isSyncPoint(c, text.at(position))) {
        return;
      }
    }
    finished = true;
  }

  /** Skips white space, and returns whether it held a line break. */
  private boolean skipGap() throws IOException {
    // The search for the end of a record that is too large lets go of the line break after it.
    boolean lineBreak = position < text.firstHeld();
    position = Math.max(position, text.firstHeld());
    int blanks = lineBreak ? extent.lastIndent() : 0;
    for (int c = text.at(position); isBlank(c); c = text.at(position)) {
      text.keepFrom(++position);
      lineBreak |= isLineBreak(c);
      blanks = isLineBreak(c) ? 0 : blanks + 1;
    }
    if (lineBreak) {
      indent = blanks;
    }
    return lineBreak;
  }

  /**
   * Skips the brackets of a top-level array, a byte-order mark or a comma. A comma is accepted
   * anywhere between records, as it cannot change a value.
   */
  private boolean skipPunctuation(int c) throws IOException {
    if (c == '[' && arrayStart < 0) {
      arrayStart = position;
      // The first element may follow on this line, with the others aligned below it.
      indent++;
    } else if (c == ']' && arrayStart >= 0) {
      arrayStart = -1;
    } else if (c == 0xEF && text.at(position + 1) == 0xBB && text.at(position + 2) == 0xBF) {
      // Files that were joined keep their byte-order marks.
      position += 2;
    } else if (c != ',') {
      return false;
    }
    previous = c;
    text.keepFrom(++position);
    return true;
  }

  private void readRecord(int first, @Nullable Probe probe) throws IOException {
    recordStart = position;
    text.keepFrom(recordStart);
    boolean inArray = arrayStart >= 0;
    probed = first == '{' && probe != null && runProbe(probe);
    if (!probed) {
      tooLarge = !extent.scan(recordStart, indent, inArray);
      if (tooLarge) {
        recordLength = 0;
        problem = LimitException.tooLarge().getMessage();
        return;
      }
      endAt(extent.end(), extent.lastByte());
    }
    if (probed || extent.isBalanced()) {
      extendTo(damage.afterObject(recordStart, position, indent, inArray));
    } else if (!isOpening(first)) {
      extendTo(damage.afterText(recordStart));
    }
  }

  private boolean runProbe(Probe probe) throws IOException {
    text.at(recordStart + LOOK_AHEAD);
    int start = text.index(recordStart);
    int end = probe.endOfObject(text.array(), start, text.limit());
    boolean found = end >= 0 && end - start <= Limits.DOCUMENT_BYTES;
    if (found) {
      endAt(recordStart + end - start, '}');
    }
    return found;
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

  private void endAt(long end, int lastByte) {
    position = end;
    previous = lastByte;
    recordLength = (int) (end - recordStart);
  }

  private void skipOversizedRecord() throws IOException {
    tooLarge = false;
    if (!extent.skipRest(mostSkippedBytes)) {
      throw new IOException(
          String.format(
              "the record at byte %s is too large to be skipped: it is longer than %s MiB",
              recordStart, mostSkippedBytes >> 20));
    }
    position = extent.end();
    previous = extent.lastByte();
  }

  private void reportUnclosedArray() {
    recordStart = arrayStart;
    recordLength = 0;
    problem = "the array that starts there is not closed, so the file may have been cut off";
    arrayStart = -1;
    previous = NO_BRACKET;
  }
}
