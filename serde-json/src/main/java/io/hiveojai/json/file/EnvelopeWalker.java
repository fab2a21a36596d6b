package io.hiveojai.json.file;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import io.hiveojai.document.Limits;
import io.hiveojai.document.json.TokenizerFactory;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the text around the rows, and says where the rows start. It is never fed the rows
 * themselves, so to its parser their array or object is empty.
 *
 * <p>A key of the path matches in any letter case. If it meets an array, it applies to each
 * element, and each element counts as an envelope.
 */
final class EnvelopeWalker {
  private static final int OFF_PATH = -1;

  /** What the last byte that was fed has brought. */
  enum Event {
    NOTHING,
    START_OF_ROWS,
    /** An envelope has ended, and {@link #problem} says why it gave no rows. */
    BAD_ENVELOPE
  }

  private final RecordsPath path;
  private final List<Object> steps;
  private final JsonParser parser = TokenizerFactory.INSTANCE.createNonBlockingByteArrayParser();

  /** For each open array or object: how many of the path's steps lead to it. */
  private final int[] matched = new int[Limits.NESTING + 1];

  /** For each open object: its key that has matched the path's next step. */
  private final @Nullable String[] takenKeys = new String[Limits.NESTING + 1];

  /** For each open array: whether it has a scalar, such as a message, in place of an envelope. */
  private final boolean[] hasScalar = new boolean[Limits.NESTING + 1];

  /** For each open array or object: whether it is an array of envelopes. */
  private final boolean[] holdsEnvelopes = new boolean[Limits.NESTING + 1];

  private int depth;
  private byte lastFed;
  private boolean reached;
  private boolean metScalar;

  EnvelopeWalker(RecordsPath path) throws IOException {
    this.path = path;
    steps = path.steps;
  }

  boolean isAtTopLevel() {
    return depth == 0;
  }

  String problem() {
    return metScalar
        ? "its " + path + " is neither an array nor an object"
        : "it has no " + path + ", where the rows should be";
  }

  /** Takes the next bytes, of which only the last may be a bracket. */
  Event feed(byte[] json, int start, int end) throws IOException {
    ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(json, start, end);
    Event event = Event.NOTHING;
    for (JsonToken token; (token = parser.nextToken()) != JsonToken.NOT_AVAILABLE; ) {
      if (token.isStructStart()) {
        event = enter(token);
      } else if (token.isStructEnd()) {
        // Jackson misses these faults, depending on how the bytes are fed.
        byte before = lastBefore(json, start, end - 1);
        if (before == ',' || before == ':') {
          throw new JsonParseException(parser, "a value is missing before " + (char) json[end - 1]);
        }
        event = leave();
      } else if (token.isScalarValue()) {
        int count = stepsTo(parser.getParsingContext());
        reached |= count > 0 && token == JsonToken.VALUE_NULL;
        metScalar |= count == steps.size() && token != JsonToken.VALUE_NULL;
        hasScalar[depth - 1] |= token != JsonToken.VALUE_NULL;
      }
    }
    lastFed = lastBefore(json, start, end);
    return event;
  }

  /** The last byte that is not white space, perhaps of those that were fed earlier. */
  private byte lastBefore(byte[] json, int start, int end) {
    int trimmed = Ascii.trimEnd(json, start, end);
    return trimmed > start ? json[trimmed - 1] : lastFed;
  }

  private Event enter(JsonToken token) throws IOException {
    int count = depth == 0 ? 0 : stepsTo(parser.getParsingContext().getParent());
    holdsEnvelopes[depth] = token == JsonToken.START_ARRAY && wantsKeyAfter(count);
    hasScalar[depth] = false;
    if (isEnvelope()) {
      reached = false;
      metScalar = false;
    }
    takenKeys[depth] = null;
    matched[depth++] = count;
    reached |= count == steps.size();
    return count == steps.size() ? Event.START_OF_ROWS : Event.NOTHING;
  }

  private Event leave() {
    depth--;
    if (holdsEnvelopes[depth]) {
      reached = true;
      metScalar = false;
      return hasScalar[depth] ? Event.BAD_ENVELOPE : Event.NOTHING;
    }
    return isEnvelope() && (metScalar || !reached) ? Event.BAD_ENVELOPE : Event.NOTHING;
  }

  /** Whether the value that is about to open, or has just closed, must have the path. */
  private boolean isEnvelope() {
    return depth == 0 || holdsEnvelopes[depth - 1];
  }

  private boolean wantsKeyAfter(int count) {
    return count != OFF_PATH && count < steps.size() && steps.get(count) instanceof String;
  }

  /** How many of the path's steps lead to the current value of this array or object. */
  private int stepsTo(JsonStreamContext parent) throws IOException {
    int before = matched[depth - 1];
    if (before == OFF_PATH) {
      return OFF_PATH;
    }
    Object step = steps.get(before);
    if (parent.inArray()) {
      return step instanceof String
          ? before
          : step.equals(parent.getCurrentIndex()) ? before + 1 : OFF_PATH;
    }
    String key = parent.getCurrentName();
    String taken = takenKeys[depth - 1];
    if (!(step instanceof String && key.equalsIgnoreCase((String) step))
        || (step.equals(taken) && !key.equals(taken))) {
      return OFF_PATH;
    }
    if (taken != null) {
      // Rows have been read from under the first key, so no policy can make the result right.
      throw new IOException(
          String.format(
              "an object has the keys %s and %s, and both match the path %s",
              Excerpt.quoted(taken), Excerpt.quoted(key), path));
    }
    takenKeys[depth - 1] = key;
    return before + 1;
  }
}
