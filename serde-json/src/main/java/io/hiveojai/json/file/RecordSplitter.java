package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.isClosing;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.isSyncPoint;

import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts UTF-8 text into records. A subclass decides which of the text's values those are.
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
public abstract class RecordSplitter {
  private static final int CAPACITY = 1 << 18;

  /** This much is read ahead, so that a probe seldom meets the window's end. */
  private static final int LOOK_AHEAD = CAPACITY / 4;

  /**
   * A few kilobytes of a compressed file can hold a record of terabytes. The search for the end of
   * one that is to be skipped gives up after this much.
   */
  private static final int MOST_DECOMPRESSED_BYTES = 256 << 20;

  static final int NO_BRACKET = ' ';

  final StreamWindow text;
  final RecordEndFinder extent;
  final long splitEnd;
  private long mostSkippedBytes = Long.MAX_VALUE;

  long position;
  boolean finished;

  /** The last byte before the position that is not white space. */
  int previous = NO_BRACKET;

  int indent;
  private boolean seekingSyncPoint;

  long recordStart;
  boolean probed;
  @Nullable String problem;
  private int recordLength;
  private boolean tooLarge;

  /** Parses a record and reports its end, so that the splitter need not scan the same bytes too. */
  public interface Probe {
    /** The index just past the valid object that starts here, or -1 if there is none. */
    int endOfObject(byte[] json, int start, int limit);
  }

  RecordSplitter(StreamWindow text, long splitEnd) {
    this.text = text;
    this.splitEnd = splitEnd;
    extent = new RecordEndFinder(text);
    position = text.firstHeld();
    seekingSyncPoint = position > 0;
  }

  /**
   * The stream stands at {@code splitStart}, and may be read past {@code splitEnd}.
   *
   * @param path is null if the top-level values are the records themselves
   */
  public static RecordSplitter of(
      InputStream in, long splitStart, long splitEnd, @Nullable RecordsPath path)
      throws IOException {
    return of(new StreamWindow(in, splitStart, CAPACITY), splitEnd, path);
  }

  static RecordSplitter of(StreamWindow text, long splitEnd, @Nullable RecordsPath path)
      throws IOException {
    return path == null
        ? new TopLevelSplitter(text, splitEnd)
        : new EnvelopeSplitter(text, splitEnd, path);
  }

  /** Splits the whole contents of a compressed file. */
  public static RecordSplitter ofDecompressed(InputStream in, @Nullable RecordsPath path)
      throws IOException {
    RecordSplitter whole = of(in, 0, Long.MAX_VALUE, path);
    whole.mostSkippedBytes = MOST_DECOMPRESSED_BYTES;
    return whole;
  }

  /**
   * Moves to the next record, which may be malformed. Returns false after the split's last. A
   * record that is too large is reported at the limit, and only the next call reads the rest of it.
   */
  public final boolean next(@Nullable Probe probe) throws IOException {
    problem = null;
    probed = false;
    if (seekingSyncPoint) {
      seekSyncPoint();
    }
    if (tooLarge) {
      skipOversizedRecord();
    }
    return findRecord(probe);
  }

  abstract boolean findRecord(@Nullable Probe probe) throws IOException;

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

  /** Set for a bad record whose text is not to be parsed, such as one that is too large. */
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
  final boolean skipGap() throws IOException {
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
   * Skips a byte-order mark or a comma. A comma is accepted anywhere between records, as it cannot
   * change a value.
   */
  final boolean skipSeparator(int c) throws IOException {
    if (c == 0xEF && text.at(position + 1) == 0xBB && text.at(position + 2) == 0xBF) {
      // Files that were joined keep their byte-order marks.
      position += 2;
    } else if (c != ',') {
      return false;
    }
    pass(c);
    return true;
  }

  final void pass(int c) {
    previous = c;
    text.keepFrom(++position);
  }

  /**
   * Makes the value at the position the current record. Returns whether it ends with the bracket
   * that closes it.
   *
   * @param closer the bracket that closes what holds the record
   */
  final boolean delimit(int first, @Nullable Probe probe, int closer) throws IOException {
    recordStart = position;
    text.keepFrom(recordStart);
    probed = first == '{' && probe != null && runProbe(probe);
    if (probed) {
      return true;
    }
    tooLarge = !extent.scan(recordStart, indent, closer);
    if (tooLarge) {
      report(recordStart, String.valueOf(LimitException.tooLarge().getMessage()));
      return false;
    }
    endAt(extent.end(), extent.lastByte());
    return extent.isBalanced();
  }

  /** Makes the current record a bad one without text, and returns true. */
  final boolean report(long offset, String cause) {
    recordStart = offset;
    recordLength = 0;
    problem = cause;
    return true;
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

  final void endAt(long end, int lastByte) {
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
}
