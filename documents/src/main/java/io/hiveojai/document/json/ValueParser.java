package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks JSON tokens and pushes the values that a sink wants; the rest are skipped undecoded. */
final class ValueParser {

  private final Tokenizer tokens = Tokenizer.create();
  private final TaggedValueReader tagged = new TaggedValueReader(tokens);

  /** Parses an object a second time if it began like a tagged value but is a plain map. */
  private @Nullable ValueParser second;

  /** Returns the offset just past the object. */
  int parseObject(byte[] json, int start, int end, MapSink sink) throws IOException {
    tokens.pointAt(json, start, end);
    tokens.nextToken();
    pushFields(tokens.nextKey(), sink);
    return tokens.position();
  }

  /** The offset of the first byte not yet read, which after a failure is just past the fault. */
  int position() {
    return tokens.position();
  }

  private void pushFields(@Nullable String first, MapSink sink) throws IOException {
    for (String name = first; name != null; name = tokens.nextKey()) {
      JsonToken token = tokens.nextToken();
      ValueSink value = sink.field(name);
      if (value != null) {
        push(token, value);
      } else if (token.isStructStart()) {
        tokens.skipChildren();
      }
    }
    sink.end();
  }

  private void push(JsonToken token, ValueSink sink) throws IOException {
    switch (token) {
      case VALUE_STRING:
        tokens.pushString(sink);
        break;
      case VALUE_NUMBER_INT:
      case VALUE_NUMBER_FLOAT:
        tokens.pushNumber(sink);
        break;
      case VALUE_TRUE:
      case VALUE_FALSE:
        sink.putBoolean(token == JsonToken.VALUE_TRUE);
        break;
      case START_ARRAY:
        ArraySink array = sink.putArray();
        for (JsonToken next; (next = tokens.nextElement()) != JsonToken.END_ARRAY; ) {
          push(next, array.element());
        }
        array.end();
        break;
      case START_OBJECT:
        pushObject(sink);
        break;
      default:
        sink.putNull();
    }
  }

  private void pushObject(ValueSink sink) throws IOException {
    int start = tokens.position() - 1;
    String first = tokens.nextKey();
    if (first == null || !TaggedValueReader.isTag(first) || sink.takesTagsAsKeys()) {
      pushFields(first, sink.putMap());
    } else if (first.equals(Tag.MAP.key)) {
      boolean isMap = tokens.nextToken() == JsonToken.START_OBJECT;
      int inner = tokens.position() - 1;
      do {
        tokens.skipChildren();
        isMap &= tokens.nextKey() == null;
      } while (tokens.currentToken() == JsonToken.FIELD_NAME && tokens.nextToken() != null);
      parseAgain(isMap ? inner : start, sink);
    } else if (!tagged.push(first, sink)) {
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
