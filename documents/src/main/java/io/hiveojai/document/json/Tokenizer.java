package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.google.common.base.Utf8;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Limits;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;

/**
 * Jackson's tokenizer with two shortcuts: it is pointed at one record after another instead of
 * being built for each, and it hands over a string without escapes as the bytes it already is.
 */
final class Tokenizer extends UTF8StreamJsonParser {
  private static final Factory FACTORY = new Factory();

  private final ByteBuilder unescaped = new ByteBuilder();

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

  /** Pushes the current token, a string. */
  void pushString(ValueSink sink) throws IOException {
    byte[] json = _inputBuffer;
    int start = _inputPtr;
    int end = _inputEnd;
    int highBits = 0;
    for (int at = start; at < end; at++) {
      byte c = json[at];
      if (c == '"') {
        if (highBits < 0 && !Utf8.isWellFormed(json, start, at - start)) {
          throw new CharacterCodingException();
        }
        _inputPtr = at + 1;
        _tokenIncomplete = false;
        sink.putString(json, start, at - start);
        return;
      }
      if (c == '\\' || (c & 0xE0) == 0) {
        break;
      }
      highBits |= c;
    }
    unescaped.clear();
    unescaped.writeUtf8(getTextCharacters(), getTextOffset(), getTextLength());
    sink.putString(unescaped.array(), 0, unescaped.length());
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
