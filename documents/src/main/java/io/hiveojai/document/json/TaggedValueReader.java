package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads an object that stands for one typed value, such as {@code {"$numberLong": "7"}}. */
final class TaggedValueReader {
  private final Tokenizer tokens;
  private final TagValueParser values = new TagValueParser();

  TaggedValueReader(Tokenizer tokens) {
    this.tokens = tokens;
  }

  static boolean isTag(String name) {
    return name.startsWith("$") && Tag.named(name) != null;
  }

  /**
   * Reads the rest of an object whose first key is a tag, from the token after that key. If it is
   * not a valid tagged value after all, pushes nothing and returns false.
   */
  boolean push(JsonToken token, ValueSink sink) throws IOException {
    Tag tag = Tag.named(tokens.key());
    String text;
    if (token == JsonToken.START_OBJECT) {
      text = readWrapped(tag);
    } else {
      text = readScalar(token);
    }
    boolean alone = true;
    for (JsonToken other; (other = tokens.nextMember()) != JsonToken.END_OBJECT; ) {
      // MongoDB's older exports put a binary value's subtype beside it.
      alone &= readScalar(other) != null && tag == Tag.BINARY && tokens.key().equals("$type");
    }
    return tag != null && text != null && alone && values.push(tag, text, sink);
  }

  /** MongoDB wraps a date's milliseconds and a binary value's Base64 in another object. */
  private @Nullable String readWrapped(@Nullable Tag tag) throws IOException {
    String text = null;
    boolean known = true;
    for (JsonToken token; (token = tokens.nextMember()) != JsonToken.END_OBJECT; ) {
      String key = tokens.key();
      String value = readScalar(token);
      if ((tag == Tag.TIMESTAMP && Tag.named(key) == Tag.LONG)
          || (tag == Tag.BINARY && key.equals("base64"))) {
        text = value;
      } else {
        known &= tag == Tag.BINARY && key.equals("subType");
      }
    }
    return known ? text : null;
  }

  /** The text of a string or a number. Anything else is skipped. */
  private @Nullable String readScalar(JsonToken token) throws IOException {
    if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
      return tokens.scalarText();
    }
    tokens.skipValue();
    return null;
  }
}
