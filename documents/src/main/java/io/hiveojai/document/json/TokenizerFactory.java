package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import io.hiveojai.document.Limits;
import java.io.IOException;

/** Jackson's settings and limits for all JSON that users give us. */
public final class TokenizerFactory extends JsonFactory {
  public static final TokenizerFactory INSTANCE = new TokenizerFactory();

  private static final long serialVersionUID = 1;

  private TokenizerFactory() {
    super(
        new JsonFactoryBuilder()
            // Map keys are data: there may be any number of them, and of any length.
            .disable(Feature.INTERN_FIELD_NAMES)
            .disable(Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            // Python writes NaN and Infinity unless it is told not to.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxStringLength(Limits.DOCUMENT_BYTES)
                    .maxNameLength(Limits.DOCUMENT_BYTES)
                    .build()));
  }

  /** Without this, Jackson takes a subclass for another format, and makes no feedable parser. */
  @Override
  public String getFormatName() {
    return FORMAT_NAME_JSON;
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
