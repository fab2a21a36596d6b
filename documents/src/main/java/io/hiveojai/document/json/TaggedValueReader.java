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
   * Reads the rest of an object whose first key is a tag. If it is not a valid tagged value after
   * all, pushes nothing and returns false.
   */
  boolean push(String name, ValueSink sink) throws IOException {
    Tag tag = Tag.named(name);
    JsonToken token = tokens.nextToken();
    String text;
    if (token == JsonToken.START_OBJECT) {
      text = readWrapped(tag);
    } else {
      text = readScalar(token);
    }
    boolean alone = true;
    for (String other; (other = tokens.nextKey()) != null; ) {
      // MongoDB's older exports put a binary value's subtype beside it.
      alone &= readScalar(tokens.nextToken()) != null && tag == Tag.BINARY && other.equals("$type");
    }
    return tag != null && text != null && alone && values.push(tag, text, sink);
  }

  /** MongoDB wraps a date's milliseconds and a binary value's Base64 in another object. */
  private @Nullable String readWrapped(@Nullable Tag tag) throws IOException {
    String text = null;
    boolean known = true;
    for (String key; (key = tokens.nextKey()) != null; ) {
      String value = readScalar(tokens.nextToken());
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
    tokens.skipChildren();
    return null;
  }
}
