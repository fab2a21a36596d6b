package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks JSON tokens and pushes the values that a sink wants; the rest are skipped undecoded. */
final class ValueParser {

  private final Tokenizer tokens = TokenizerFactory.INSTANCE.newTokenizer();
  private final TaggedValueReader tagged = new TaggedValueReader(tokens);

  /** Parses an object a second time if it began like a tagged value but is a plain map. */
  private @Nullable ValueParser second;

  /** Returns the offset just past the object. */
  int parseObject(byte[] json, int start, int end, MapSink sink) throws IOException {
    tokens.enterObject(json, start, end);
    pushFields(tokens.nextKey(), sink);
    return tokens.position();
  }

  /** The offset of the first byte not yet read, which after a failure is just past the fault. */
  int position() {
    return tokens.position();
  }

  /** The tokenizer has read the object's first key, if it has any. */
  private void pushFields(boolean hasKey, MapSink sink) throws IOException {
    for (boolean more = hasKey; more; more = tokens.nextKey()) {
      ValueSink value = tokens.pushKey(sink);
      if (value == null) {
        tokens.skipNextValue();
      } else {
        push(tokens.startValue(), value);
      }
    }
    sink.end();
  }

  private void push(JsonToken token, ValueSink sink) throws IOException {
    if (token == JsonToken.VALUE_STRING) {
      tokens.pushString(sink);
    } else if (token == JsonToken.VALUE_NUMBER_INT || token == JsonToken.VALUE_NUMBER_FLOAT) {
      tokens.pushNumber(sink);
    } else if (token == JsonToken.START_OBJECT) {
      pushObject(sink);
    } else if (token == JsonToken.START_ARRAY) {
      pushElements(sink.putArray());
    } else if (token == JsonToken.VALUE_NULL) {
      sink.putNull();
    } else {
      sink.putBoolean(token == JsonToken.VALUE_TRUE);
    }
  }

  private void pushElements(ArraySink array) throws IOException {
    for (JsonToken next; (next = tokens.nextElement()) != JsonToken.END_ARRAY; ) {
      push(next, array.element());
    }
    array.end();
  }

  private void pushObject(ValueSink sink) throws IOException {
    int start = tokens.position() - 1;
    boolean hasKey = tokens.nextKey();
    if (!hasKey
        || !tokens.keyMayBeTag()
        || sink.takesTagsAsKeys()
        || !TaggedValueReader.isTag(tokens.key())) {
      pushFields(hasKey, sink.putMap());
    } else if (tokens.key().equals(Tag.MAP.key)) {
      boolean isMap = tokens.startValue() == JsonToken.START_OBJECT;
      int inner = tokens.position() - 1;
      for (tokens.skipValue(); tokens.nextMember() != JsonToken.END_OBJECT; tokens.skipValue()) {
        isMap = false;
      }
      parseAgain(isMap ? inner : start, sink);
    } else if (!tagged.push(tokens.startValue(), sink)) {
      parseAgain(start, sink);
    }
  }

  /** Pushes the object that the tokenizer has just read past as a plain map, whatever its keys. */
  private void parseAgain(int start, ValueSink sink) throws IOException {
    if (second == null) {
      second = new ValueParser();
    }
    second.parseObject(tokens.input(), start, tokens.position(), sink.putMap());
  }
}
