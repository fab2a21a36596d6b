package io.hiveojai.document.json;

import static io.hiveojai.document.json.JsonBytes.UNSURE;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Jackson's tokenizer with shortcuts. It is pointed at one record after another instead of being
 * built for each. It takes plain keys, strings and numbers straight from the UTF-8, which Jackson
 * would first copy to characters, and leaves Jackson in the state that it would have reached.
 * Whatever is unusual or malformed is left to Jackson.
 */
final class Tokenizer extends UTF8StreamJsonParser {
  private final JsonBytes text = new JsonBytes();
  private final SubtreeScanner scanner = new SubtreeScanner(text);
  private final NumberScanner number = new NumberScanner(text);
  private final ByteBuilder unescaped = new ByteBuilder();
  private final char[] escape = new char[2];

  /** Whether the current number is in {@link #number}, or else was read by Jackson. */
  private boolean plainNumber;

  private int keyStart;

  /** Where the current key ends, or UNSURE if Jackson has read it into {@link #decodedKey}. */
  private int keyEnd;

  /** Where the current key's value starts, or UNSURE likewise. */
  private int valueStart;

  private String decodedKey = "";

  Tokenizer(IOContext context, int features, ByteQuadsCanonicalizer names) {
    super(context, features, null, null, names, new byte[0], 0, 0, 0, false);
  }

  /** Enters the object that starts here. The previous value must have been read to its end. */
  void enterObject(byte[] json, int start, int end) throws IOException {
    text.pointAt(json, end);
    _inputBuffer = json;
    _inputEnd = end;
    takePlainValue(start);
  }

  byte[] input() {
    return _inputBuffer;
  }

  /** The offset of the first byte not yet read. */
  int position() {
    return _inputPtr;
  }

  /**
   * Reads the current object's next key, and returns the first token of its value, or END_OBJECT.
   * The caller must push or skip that value before it goes on.
   */
  JsonToken nextMember() throws IOException {
    return nextKey() ? startValue() : JsonToken.END_OBJECT;
  }

  /** The first half of {@link #nextMember}. Returns false at the object's end. */
  boolean nextKey() throws IOException {
    int at = text.skipBlanks(_inputPtr);
    if (text.at(at) == '}') {
      leave(at + 1, JsonToken.END_OBJECT);
      return false;
    }
    at = skipComma(at);
    keyStart = at + 1;
    keyEnd = at == UNSURE ? UNSURE : text.endOfKey(at);
    valueStart = keyEnd == UNSURE ? UNSURE : text.startOfValue(keyEnd);
    return valueStart != UNSURE || nextUnusualKey();
  }

  /** The second half of {@link #nextMember}. */
  JsonToken startValue() throws IOException {
    return valueStart != UNSURE && takePlainValue(valueStart) ? _currToken : startUnusualValue();
  }

  /** Passes over the value of the key that was just read, and checks its syntax. */
  void skipNextValue() throws IOException {
    int end = valueStart == UNSURE ? UNSURE : scanner.endOfScalar(valueStart);
    if (end == UNSURE) {
      startValue();
      skipValue();
    } else {
      _inputPtr = end;
      _parsingContext.expectComma();
    }
  }

  /** As {@link #nextMember}, for the current array. */
  JsonToken nextElement() throws IOException {
    int at = text.skipBlanks(_inputPtr);
    if (text.at(at) == ']') {
      return leave(at + 1, JsonToken.END_ARRAY);
    }
    at = skipComma(at);
    if (at != UNSURE && takePlainValue(at)) {
      return _currToken;
    }
    plainNumber = false;
    return nextToken();
  }

  /** Gives the current key to the sink, and returns the sink for its value. */
  @Nullable ValueSink pushKey(MapSink sink) {
    return keyEnd == UNSURE
        ? sink.field(decodedKey)
        : sink.field(_inputBuffer, keyStart, keyEnd - keyStart);
  }

  String key() {
    return keyEnd == UNSURE
        ? decodedKey
        : new String(_inputBuffer, keyStart, keyEnd - keyStart, StandardCharsets.UTF_8);
  }

  boolean keyMayBeTag() {
    return keyEnd == UNSURE || _inputBuffer[keyStart] == '$';
  }

  /** Passes over the value that the current token starts, and checks its syntax. */
  void skipValue() throws IOException {
    if (_tokenIncomplete) {
      _skipString();
    } else if (_currToken == JsonToken.START_OBJECT || _currToken == JsonToken.START_ARRAY) {
      int levels = Limits.NESTING + 1 - _parsingContext.getNestingDepth();
      int end = scanner.endOf(_inputPtr - 1, levels);
      if (end == UNSURE) {
        skipChildren();
      } else {
        leave(end, _parsingContext.inArray() ? JsonToken.END_ARRAY : JsonToken.END_OBJECT);
      }
    }
  }

  /** Pushes the current token, a number. */
  void pushNumber(ValueSink sink) throws IOException {
    if (!plainNumber) {
      pushUnusualNumber(sink);
    } else if (number.scale() == 0) {
      sink.putInteger(Type.LONG, number.unscaled());
    } else {
      sink.putDecimal(number.unscaled(), number.scale());
    }
  }

  private void pushUnusualNumber(ValueSink sink) throws IOException {
    if (_currToken == JsonToken.VALUE_NUMBER_INT
        && getNumberType() != NumberType.BIG_INTEGER
        // Minus zero is a value of its own to FLOAT and DOUBLE.
        && (getLongValue() != 0 || getTextLength() == 1)) {
      sink.putInteger(Type.LONG, getLongValue());
    } else if (isNaN()) {
      sink.putDouble(getDoubleValue());
    } else {
      sink.putNumber(getTextCharacters(), getTextOffset(), getTextLength());
    }
  }

  /** The text of the current token, a string or a number. */
  String scalarText() throws IOException {
    return _currToken == JsonToken.VALUE_STRING || !plainNumber
        ? getText()
        : BigDecimal.valueOf(number.unscaled(), number.scale()).toPlainString();
  }

  private boolean nextUnusualKey() throws IOException {
    keyEnd = UNSURE;
    if (nextToken() != JsonToken.FIELD_NAME) {
      return false;
    }
    decodedKey = currentName();
    return true;
  }

  private JsonToken startUnusualValue() throws IOException {
    plainNumber = false;
    // Jackson has yet to read a key that was plain.
    if (valueStart != UNSURE) {
      nextToken();
    }
    return nextToken();
  }

  private int skipComma(int at) {
    if (!_parsingContext.hasCurrentIndex()) {
      return at;
    }
    return text.at(at) == ',' ? text.skipBlanks(at + 1) : UNSURE;
  }

  private JsonToken leave(int end, JsonToken closing) {
    _inputPtr = end;
    _parsingContext = _parsingContext.clearAndGetParent();
    _currToken = closing;
    return closing;
  }

  /** Makes the value that starts here the current token, unless it is left to Jackson. */
  private boolean takePlainValue(int start) throws IOException {
    byte c = text.at(start);
    int end = start + 1;
    if (c == '"') {
      _currToken = JsonToken.VALUE_STRING;
      _tokenIncomplete = true;
    } else if (c == '{' || c == '[') {
      enter(start, c);
      return true;
    } else {
      end = c > '9' ? text.endOfLiteral(start) : number.read(start);
      if (end == UNSURE) {
        return false;
      }
      _currToken = scalarStartingWith(c);
      plainNumber = true;
    }
    _inputPtr = end;
    _parsingContext.expectComma();
    return true;
  }

  private void enter(int start, byte bracket) throws IOException {
    _inputPtr = start + 1;
    _parsingContext.expectComma();
    if (bracket == '{') {
      _currToken = JsonToken.START_OBJECT;
      createChildObjectContext(0, 0);
    } else {
      _currToken = JsonToken.START_ARRAY;
      createChildArrayContext(0, 0);
    }
  }

  private JsonToken scalarStartingWith(byte c) {
    if (c <= '9') {
      return number.scale() == 0 ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }
    return c == 'n'
        ? JsonToken.VALUE_NULL
        : c == 't' ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE;
  }

  /** Pushes the current token, a string. */
  void pushString(ValueSink sink) throws IOException {
    _tokenIncomplete = false;
    int start = _inputPtr;
    int stop = endOfRun(start);
    if (_inputBuffer[stop] == '"') {
      _inputPtr = stop + 1;
      sink.putString(_inputBuffer, start, stop - start);
    } else {
      pushEscapedString(start - 1, stop, sink);
    }
  }

  private void pushEscapedString(int quote, int firstEscape, ValueSink sink) throws IOException {
    int start = quote + 1;
    int stop = firstEscape;
    boolean whole = true;
    unescaped.clear();
    for (; _inputBuffer[stop] != '"'; stop = endOfRun(start)) {
      unescaped.write(_inputBuffer, start, stop - start);
      _inputPtr = stop + 1;
      whole &= unescape();
      start = _inputPtr;
    }
    unescaped.write(_inputBuffer, start, stop - start);
    _inputPtr = stop + 1;
    if (whole) {
      sink.putString(unescaped.array(), 0, unescaped.length());
    } else {
      sink.putBrokenString(
          new String(_inputBuffer, quote, _inputPtr - quote, StandardCharsets.UTF_8));
    }
  }

  @Override
  protected void _skipString() throws IOException {
    _tokenIncomplete = false;
    int stop = endOfRun(_inputPtr);
    for (; _inputBuffer[stop] != '"'; stop = endOfRun(_inputPtr)) {
      _inputPtr = stop + 1;
      _decodeEscaped();
    }
    _inputPtr = stop + 1;
  }

  /** Appends the character of an escape, or of a pair. Returns false for half of a pair. */
  private boolean unescape() throws IOException {
    int length = 1;
    escape[0] = _decodeEscaped();
    if (Character.isSurrogate(escape[0])) {
      if (_inputPtr == _inputEnd || _inputBuffer[_inputPtr] != '\\') {
        return false;
      }
      _inputPtr++;
      escape[length++] = _decodeEscaped();
      if (!Character.isSurrogatePair(escape[0], escape[1])) {
        return false;
      }
    }
    unescaped.writeUtf8(escape, 0, length);
    return true;
  }

  /**
   * Returns the index of the next quote or backslash in a string, and checks that the bytes before
   * it are valid UTF-8 without control characters.
   */
  private int endOfRun(int start) throws IOException {
    int stop = text.endOfRun(start);
    byte c = text.at(stop);
    if (c != '"' && c != '\\') {
      refuseInString(stop, c);
    }
    return stop;
  }

  private void refuseInString(int at, byte c) throws IOException {
    if (at == _inputEnd) {
      _reportInvalidEOFInValue(JsonToken.VALUE_STRING);
    }
    if (c < 0) {
      throw new CharacterCodingException();
    }
    _throwUnquotedSpace(c, "string value");
  }
}
