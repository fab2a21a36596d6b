package io.hiveojai.json.file;

import static io.hiveojai.json.file.JsonPunctuation.isLineBreak;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.Limits;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.document.json.TokenizerFactory;
import io.hiveojai.document.text.Ascii;
import java.io.IOException;
import java.util.regex.Pattern;

/** Makes a record of an object's member: the value's text, with the key as its first field. */
final class KeyedRecord implements RecordSplitter.Probe {
  private static final byte[] START = ("{\"" + RecordsPath.KEY_FIELD + "\":").getBytes(UTF_8);
  private static final Pattern OWN_KEY = Pattern.compile("_*" + RecordsPath.KEY_FIELD);

  final ByteBuilder text = new ByteBuilder();
  private final RecordParser parser = new RecordParser();

  /** Where the value starts whose key starts here, or -1 if no key and colon do. */
  static long startOfValue(StreamWindow json, long key) throws IOException {
    long end = endOfKey(json, key);
    long colon = end < 0 ? end : json.skipBlanks(end);
    if (colon < 0 || json.at(colon) != ':') {
      return -1;
    }
    long value = json.skipBlanks(colon + 1);
    int first = json.at(value);
    return first == StreamWindow.END || JsonPunctuation.followsValue(first) ? -1 : value;
  }

  private static long endOfKey(StreamWindow json, long key) throws IOException {
    if (json.at(key) != '"') {
      return -1;
    }
    boolean escaped = false;
    for (long at = key + 1; at - key < Limits.DOCUMENT_BYTES; at++) {
      int c = json.at(at);
      if (c == StreamWindow.END || isLineBreak(c)) {
        break;
      }
      if (c == '"' && !escaped) {
        return at + 1;
      }
      escaped = c == '\\' && !escaped;
    }
    return -1;
  }

  void begin(StreamWindow json, long key) throws IOException {
    int length = (int) (endOfKey(json, key) - key);
    text.clear();
    text.write(START, 0, START.length);
    text.write(json.array(), json.index(key), length);
  }

  /**
   * Adds the fields of the member's value, which starts with a brace. If one has the name of the
   * key's field, it gets a further underscore.
   */
  void end(byte[] json, int start, int length) throws IOException {
    int end = start + length;
    int first = Ascii.skipBlanks(json, start + 1, end);
    if (first < end && json[first] != '}') {
      text.write(',');
    }
    int copied = start + 1;
    if (mentionsKeyField(json, start, end)) {
      try (JsonParser value = TokenizerFactory.INSTANCE.createParser(json, start, length)) {
        value.nextToken();
        for (String name; (name = value.nextFieldName()) != null; value.skipChildren()) {
          if (OWN_KEY.matcher(name).matches()) {
            int afterQuote = start + (int) value.currentTokenLocation().getByteOffset() + 1;
            text.write(json, copied, afterQuote - copied);
            text.write('_');
            copied = afterQuote;
          }
          value.nextToken();
        }
      } catch (JsonProcessingException reportedWhenTheRecordIsRead) {
        // The rest is copied as it is.
      }
    }
    text.write(json, copied, end - copied);
  }

  private static boolean mentionsKeyField(byte[] json, int start, int end) {
    for (int at = start; at + 3 < end; at++) {
      if (json[at] == '_' && json[at + 1] == 'k' && json[at + 2] == 'e' && json[at + 3] == 'y') {
        return true;
      }
    }
    return false;
  }

  /** Only finds the value's end, as the record is not whole until it has its key. */
  @Override
  public int endOfObject(byte[] json, int start, int limit) {
    try {
      return parser.parseLeading(json, start, limit, DiscardingSink.ALL);
    } catch (MalformedRecordException orCutOffByTheLimit) {
      return -1;
    }
  }
}
