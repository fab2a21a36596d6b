package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.json.MalformedRecordException.Kind;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;

/** Parses records, each exactly one JSON object, one after another. */
public final class RecordParser {
  private ValueParser values = new ValueParser();

  /**
   * Pushes the record's fields into the sink and ends it. After a failure the sink is in the middle
   * of a document, and must be reset or replaced.
   */
  public void parse(byte[] json, int offset, int length, MapSink sink)
      throws MalformedRecordException {
    int end = offset + length;
    int start = Ascii.skipBlanks(json, offset, end);
    if (length > Limits.DOCUMENT_BYTES) {
      throw limit(LimitException.tooLarge());
    }
    if (start == end) {
      throw new MalformedRecordException(Kind.LAYOUT, "it is blank");
    }
    if (json[start] != '{') {
      throw new MalformedRecordException(
          Kind.LAYOUT, Excerpt.of(json, start, end - start) + " is not a JSON object");
    }
    int rest = Ascii.skipBlanks(json, parseLeading(json, start, end, sink), end);
    if (rest < end) {
      throw new MalformedRecordException(
          Kind.LAYOUT,
          "its object is followed by " + Excerpt.of(json, rest, end - rest),
          countLineBreaks(json, start, rest));
    }
  }

  /** Parses the object that starts at the index, and returns the index just past it. */
  public int parseLeading(byte[] json, int start, int limit, MapSink sink)
      throws MalformedRecordException {
    try {
      return values.parseObject(json, start, limit, sink);
    } catch (IOException | UncheckedIOException e) {
      // The tokenizer has read the byte at fault, which may itself be a line break.
      int lines = countLineBreaks(json, start, Math.min(limit, values.position()) - 1);
      // The tokenizer has stopped inside the record, and cannot be reused.
      values = new ValueParser();
      throw describe(e, Excerpt.of(json, start, limit - start), lines);
    }
  }

  /** Jackson throws one exception type for several causes, so only its text tells them apart. */
  private static MalformedRecordException describe(Exception e, String record, int lines) {
    String message = reasonOf(e);
    if (e instanceof StreamConstraintsException) {
      return message.contains("nesting")
          ? limit(LimitException.tooDeep())
          : new MalformedRecordException(
              Kind.LIMIT, "it holds a number of over 1000 digits", lines);
    }
    if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return new MalformedRecordException(Kind.LAYOUT, record + " ends before its object does");
    }
    if (e instanceof CharacterCodingException || message.startsWith("Invalid UTF-8")) {
      return new MalformedRecordException(Kind.SYNTAX, record + " is not UTF-8 text", lines);
    }
    return new MalformedRecordException(
        Kind.SYNTAX, record + " is not valid JSON (" + message + ")", lines);
  }

  /** Jackson goes on to name its own features and positions, which mean nothing to a user. */
  public static String reasonOf(Exception e) {
    String message =
        e instanceof JsonProcessingException
            ? ((JsonProcessingException) e).getOriginalMessage()
            : String.valueOf(e.getMessage());
    return message
        .replaceAll("(?s)(: enable `| \\(for | \\(not recognized as).*", "")
        .replaceAll("\\p{Cntrl}", " ");
  }

  private static MalformedRecordException limit(LimitException e) {
    return new MalformedRecordException(Kind.LIMIT, String.valueOf(e.getMessage()));
  }

  private static int countLineBreaks(byte[] json, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      count += json[at] == '\n' || (json[at] == '\r' && json[at + 1] != '\n') ? 1 : 0;
    }
    return count;
  }
}
