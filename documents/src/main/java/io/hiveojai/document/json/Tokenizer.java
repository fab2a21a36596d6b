package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.google.common.base.Utf8;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Limits;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Ascii;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Jackson's tokenizer with shortcuts. It is pointed at one record after another instead of being
 * built for each, and it takes strings and plain numbers straight from the UTF-8, which Jackson
 * would first copy to characters. Whatever is unusual or malformed is left to Jackson.
 */
final class Tokenizer extends UTF8StreamJsonParser {
  private static final Factory FACTORY = new Factory();

  private static final int DIGITS_IN_A_LONG = 18;
  private static final int NOT_PLAIN = -1;
  private static final long ONES = 0x0101010101010101L;

  private final ByteBuilder unescaped = new ByteBuilder();
  private final KeyPredictor guess = new KeyPredictor();
  private final char[] escape = new char[2];
  private ByteBuffer words = ByteBuffer.allocate(0);
  private long plainDigits;
  private int plainScale = NOT_PLAIN;

  private Tokenizer(IOContext context, int features, ByteQuadsCanonicalizer names) {
    super(context, features, null, null, names, new byte[0], 0, 0, 0, false);
  }

  static Tokenizer create() {
    return FACTORY.newTokenizer();
  }

  static JsonEncoding detect(byte[] head, int length) throws IOException {
    return FACTORY.detect(head, length);
  }

  /** Only valid when the previous value was read to its end. */
  void pointAt(byte[] json, int start, int end) {
    if (json != _inputBuffer) {
      words = ByteBuffer.wrap(json).order(ByteOrder.LITTLE_ENDIAN);
    }
    _inputBuffer = json;
    _inputPtr = start;
    _inputEnd = end;
  }

  byte[] input() {
    return _inputBuffer;
  }

  /** The offset of the first byte not yet read. */
  int position() {
    return _inputPtr;
  }

  /** The next key of the current object, or null at its end. */
  @Nullable String nextKey() throws IOException {
    plainScale = NOT_PLAIN;
    SerializedString guessed = guess.next();
    if (guessed != null && nextFieldName(guessed)) {
      return guess.confirm();
    }
    if (guessed == null) {
      nextToken();
    }
    if (_currToken != JsonToken.FIELD_NAME) {
      return null;
    }
    String key = currentName();
    guess.correct(key);
    return key;
  }

  /** The next element of the current array, or its end. */
  JsonToken nextElement() throws IOException {
    plainScale = NOT_PLAIN;
    return nextToken();
  }

  /** Pushes the current token, a number. */
  void pushNumber(ValueSink sink) throws IOException {
    if (plainScale > 0) {
      sink.putDecimal(plainDigits, plainScale);
    } else if (plainScale == 0) {
      sink.putInteger(Type.LONG, plainDigits);
    } else if (_currToken == JsonToken.VALUE_NUMBER_INT
        && getTextLength() <= DIGITS_IN_A_LONG
        && getLongValue() != 0) {
      sink.putInteger(Type.LONG, getLongValue());
    } else {
      sink.putNumber(getTextCharacters(), getTextOffset(), getTextLength());
    }
  }

  /** The text of the current token, a string or a number. */
  String scalarText() throws IOException {
    return plainScale == NOT_PLAIN
        ? getText()
        : BigDecimal.valueOf(plainDigits, plainScale).toPlainString();
  }

  @Override
  protected JsonToken _parseUnsignedNumber(int first) throws IOException {
    byte[] json = _inputBuffer;
    int start = _inputPtr - 1;
    int end = Math.min(_inputEnd, start + DIGITS_IN_A_LONG + 1);
    int point = NOT_PLAIN;
    long digits = 0;
    for (int at = start; at < end; at++) {
      byte c = json[at];
      if (Ascii.isDigit(c)) {
        digits = digits * 10 + (c - '0');
      } else if (c == '.' && point == NOT_PLAIN) {
        point = at;
      } else {
        int wholeDigits = (point == NOT_PLAIN ? at : point) - start;
        if ((c | 0x20) == 'e' || point == at - 1 || (first == '0' && wholeDigits > 1)) {
          break;
        }
        _inputPtr = at;
        plainDigits = digits;
        plainScale = point == NOT_PLAIN ? 0 : at - point - 1;
        return plainScale == 0 ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
      }
    }
    return super._parseUnsignedNumber(first);
  }

  /** Pushes the current token, a string. */
  void pushString(ValueSink sink) throws IOException {
    _tokenIncomplete = false;
    int start = _inputPtr;
    int stop = endOfRun(start);
    if (_inputBuffer[stop] == '"') {
      _inputPtr = stop + 1;
      sink.putString(_inputBuffer, start, stop - start);
      return;
    }
    int quote = start - 1;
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
    byte[] json = _inputBuffer;
    int end = _inputEnd;
    for (int at = skipPlain(start); at < end; at = skipPlain(at)) {
      byte c = json[at];
      if (c == '"' || c == '\\') {
        return at;
      }
      if (c >= ' ') {
        at++;
      } else if (c >= 0) {
        _throwUnquotedSpace(c, "string value");
      } else {
        int first = at;
        while (at < end && json[at] < 0) {
          at++;
        }
        if (!Utf8.isWellFormed(json, first, at - first)) {
          throw new CharacterCodingException();
        }
      }
    }
    _reportInvalidEOFInValue(JsonToken.VALUE_STRING);
    return end;
  }

  /** Passes over printable ASCII other than a quote and a backslash, eight bytes at a time. */
  private int skipPlain(int start) {
    int at = start;
    for (int last = _inputEnd - Long.BYTES; at <= last; at += Long.BYTES) {
      long word = words.getLong(at);
      // A byte's top bit ends up set if it is beyond ASCII, or if a subtraction borrows from it.
      long stops =
          (word
                  | (word - 0x20 * ONES)
                  | ((word ^ ('"' * ONES)) - ONES)
                  | ((word ^ ('\\' * ONES)) - ONES))
              & (ONES << 7);
      if (stops != 0) {
        return at + Long.numberOfTrailingZeros(stops) / Byte.SIZE;
      }
    }
    return at;
  }

  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1;

    Factory() {
      super(
          new JsonFactoryBuilder()
              // Map keys are data: there may be any number of them, and of any length.
              .disable(Feature.INTERN_FIELD_NAMES)
              .disable(Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(Limits.NESTING)
                      .maxStringLength(Limits.DOCUMENT_BYTES)
                      .maxNameLength(Limits.DOCUMENT_BYTES)
                      .build()));
    }

    JsonEncoding detect(byte[] head, int length) throws IOException {
      return new ByteSourceJsonBootstrapper(_createContext(null, false), head, 0, length)
          .detectEncoding();
    }

    Tokenizer newTokenizer() {
      return new Tokenizer(
          _createContext(null, false),
          _parserFeatures,
          ByteQuadsCanonicalizer.createRoot().makeChild(_factoryFeatures));
    }
  }
}
