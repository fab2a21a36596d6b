package io.hiveojai.json.file;

import static io.hiveojai.document.text.Ascii.isBlank;
import static io.hiveojai.json.file.JsonPunctuation.followsValue;
import static io.hiveojai.json.file.JsonPunctuation.isClosing;
import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static io.hiveojai.json.file.JsonPunctuation.isOpening;
import static io.hiveojai.json.file.JsonPunctuation.isSyncPoint;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.hiveojai.document.json.RecordParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the records from an array or an object inside each top-level value, which is called their
 * <em>envelope</em>. Only one record is in memory at a time.
 *
 * <p>Damage outside the records counts as one bad record. The rest of that envelope is passed over,
 * because nothing tells which of its objects are rows.
 */
final class EnvelopeSplitter extends RecordSplitter {
  private static final byte[] LINE_BREAK = {'\n'};

  private enum State {
    BETWEEN_ENVELOPES,
    AROUND_ROWS,
    AMONG_ROWS,
    AFTER_DAMAGE
  }

  private final RecordsPath path;
  private final KeyedRecord member = new KeyedRecord();
  private EnvelopeWalker walker;
  private State state = State.BETWEEN_ENVELOPES;
  private long envelopeStart;

  /** The bracket that ends the rows. */
  private int closer;

  private boolean needsComma;
  private boolean isKeyed;

  /** Whether values inside this envelope start lines that are not indented. */
  private boolean flat;

  EnvelopeSplitter(StreamWindow text, long splitEnd, RecordsPath path) throws IOException {
    super(text, splitEnd);
    this.path = path;
    walker = new EnvelopeWalker(path);
  }

  @Override
  public byte[] array() {
    return isKeyed ? member.text.array() : super.array();
  }

  @Override
  public int index() {
    return isKeyed ? 0 : super.index();
  }

  @Override
  public int length() {
    return isKeyed ? member.text.length() : super.length();
  }

  @Override
  boolean findRecord(@Nullable Probe probe) throws IOException {
    isKeyed = false;
    while (!finished) {
      long gapStart = position;
      boolean startsLine = skipGap() && indent == 0;
      int c = text.at(position);
      if (c == StreamWindow.END || (startsLine && isOpening(c) && startsEnvelope(c))) {
        finished = c == StreamWindow.END || (isSyncPoint(previous, c) && gapStart > splitEnd);
        State before = state;
        state = State.BETWEEN_ENVELOPES;
        if (before == State.AROUND_ROWS || before == State.AMONG_ROWS) {
          walker = new EnvelopeWalker(path);
          previous = NO_BRACKET;
          return report(
              gapStart,
              "the value around the rows ends there unclosed, so the file may have been cut off");
        }
      }
      if (!finished && step(c, position > gapStart, probe)) {
        return true;
      }
    }
    return false;
  }

  /** Goes on from this byte, and returns whether that has given a record. */
  private boolean step(int c, boolean afterGap, @Nullable Probe probe) throws IOException {
    switch (state) {
      case BETWEEN_ENVELOPES:
        return stepBetweenEnvelopes(c);
      case AROUND_ROWS:
        return walk(afterGap);
      case AMONG_ROWS:
        return stepAmongRows(c, probe);
      default:
        pass(c);
        return false;
    }
  }

  /** For a value at the start of a line. After a line that was cut off, the next one is new. */
  private boolean startsEnvelope(int c) throws IOException {
    if (state == State.BETWEEN_ENVELOPES || isSyncPoint(previous, c)) {
      return true;
    }
    if (!flat) {
      text.keepFrom(position);
      flat = !extent.scan(position, 0, ']') || isFollowedAsNested(extent.end());
    }
    return !flat;
  }

  private boolean isFollowedAsNested(long end) throws IOException {
    int next = text.at(text.skipBlanks(end));
    return followsValue(next) || isBlank(next);
  }

  private boolean stepBetweenEnvelopes(int c) throws IOException {
    if (isOpening(c)) {
      state = State.AROUND_ROWS;
      envelopeStart = position;
      text.pin(position);
      flat = false;
    } else if (!skipSeparator(c)) {
      delimit(c, null, NO_BRACKET);
      return true;
    }
    return false;
  }

  /** Feeds the walker up to the rows, the end of the envelope or the end of the line. */
  private boolean walk(boolean afterGap) throws IOException {
    try {
      if (afterGap) {
        walker.feed(LINE_BREAK, 0, 1);
      }
      for (int c;
          state == State.AROUND_ROWS
              && (c = text.at(position)) != StreamWindow.END
              && !isLineBreak(c); ) {
        EnvelopeWalker.Event event = feedToBracket();
        if (event == EnvelopeWalker.Event.START_OF_ROWS) {
          state = State.AMONG_ROWS;
          closer = previous == '[' ? ']' : '}';
          needsComma = false;
          text.unpin();
        } else if (walker.isAtTopLevel()) {
          state = State.BETWEEN_ENVELOPES;
        }
        if (event == EnvelopeWalker.Event.BAD_ENVELOPE) {
          return reportBadEnvelope();
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      return reportDamage(position, RecordParser.reasonOf(e));
    }
  }

  private EnvelopeWalker.Event feedToBracket() throws IOException {
    text.keepFrom(position);
    byte[] json = text.array();
    int start = text.index(position);
    int end = start;
    int last = previous;
    while (end < text.limit() && !isLineBreak(json[end])) {
      byte c = json[end++];
      last = isBlank(c) ? last : c;
      if (isOpening(c) || isClosing(c)) {
        break;
      }
    }
    EnvelopeWalker.Event event = walker.feed(json, start, end);
    position += end - start;
    previous = last;
    return event;
  }

  private boolean stepAmongRows(int c, @Nullable Probe probe) throws IOException {
    if (c == closer) {
      state = State.AROUND_ROWS;
      return false;
    }
    if (c == ',') {
      needsComma = false;
      pass(c);
      return false;
    }
    if (needsComma || isClosing(c)) {
      return reportDamage(position, "a comma or " + (char) closer + " was expected");
    }
    if (closer == '}') {
      return readMember();
    }
    needsComma = delimit(c, probe, closer);
    if (needsComma && continuesAfterItsEnd()) {
      abandonEnvelope();
      problem = "it has a closing brace too many, so the rest of " + path + " cannot be read";
    }
    return true;
  }

  /** Whether a brace or a key follows the element. Then it would be a row with fields missing. */
  private boolean continuesAfterItsEnd() throws IOException {
    long next = text.skipBlanks(position);
    return text.at(next) == '}'
        || (text.at(next) == ',' && KeyedRecord.startOfValue(text, text.skipBlanks(next + 1)) >= 0);
  }

  private boolean readMember() throws IOException {
    long key = position;
    text.keepFrom(key);
    long value = KeyedRecord.startOfValue(text, key);
    if (value < 0) {
      return reportDamage(key, "a key and its value were expected");
    }
    member.begin(text, key);
    position = value;
    int first = text.at(value);
    needsComma = delimit(first, member, closer);
    probed = false;
    isKeyed = first == '{' && problem == null;
    if (isKeyed) {
      member.end(text.array(), text.index(value), (int) (position - value));
    }
    return true;
  }

  private boolean reportBadEnvelope() {
    boolean hasText = walker.isAtTopLevel() && text.holdsPinned(position);
    report(hasText ? envelopeStart : position - 1, walker.problem());
    if (hasText) {
      endAt(position, previous);
    }
    return true;
  }

  private boolean reportDamage(long offset, String reason) throws IOException {
    abandonEnvelope();
    return report(
        offset,
        "the value around the rows is not valid JSON (" + reason + "), so its rest cannot be read");
  }

  private void abandonEnvelope() throws IOException {
    state = State.AFTER_DAMAGE;
    walker = new EnvelopeWalker(path);
  }
}
