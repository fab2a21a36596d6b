package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.function.IORunnable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.ojai.Value;
import org.ojai.Value.Type;

/** Writes maps and arrays, one after another, as compact JSON in UTF-8. */
public final class JsonWriter extends TextSink implements ArraySink, MapSink {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final ByteBuilder out = new ByteBuilder();
  private final Consumer<ByteBuilder> receiver;
  private final KeyPredictor guess = new KeyPredictor();
  private final char[] digits = new char[16];
  private final JsonGenerator json;

  /** The receiver gets the text of each outermost map or array, and copies what it keeps. */
  public JsonWriter(Consumer<ByteBuilder> receiver) {
    this.receiver = receiver;
    try {
      json = JSON.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ValueSink field(String name) {
    SerializedString guessed = guess.next();
    if (guessed != null && guessed.getValue().equals(name)) {
      guess.confirm();
      write(() -> json.writeFieldName(guessed));
    } else {
      guess.correct(name);
      write(() -> json.writeFieldName(name));
    }
    return this;
  }

  /** A name that comes as bytes may well be data, which is not worth remembering. */
  @Override
  public ValueSink field(byte[] name, int offset, int length) {
    write(() -> json.writeFieldName(new String(name, offset, length, StandardCharsets.UTF_8)));
    return this;
  }

  @Override
  public ValueSink element() {
    return this;
  }

  @Override
  public void end() {
    write(json.getOutputContext().inArray() ? json::writeEndArray : json::writeEndObject);
    if (json.getOutputContext().inRoot()) {
      write(json::flush);
      receiver.accept(out);
      out.clear();
    }
  }

  @Override
  public void putNull() {
    write(json::writeNull);
  }

  @Override
  public void putInteger(Type type, long value) {
    write(() -> json.writeNumber(value));
  }

  @Override
  public void putBoolean(boolean value) {
    write(() -> json.writeBoolean(value));
  }

  @Override
  public void putDouble(double value) {
    // Most doubles in tables have a few decimals, and then need no search for their shortest form.
    long tenThousandths = Math.round(value * 1e4);
    if (value < 1e-3 || value >= 1e7 || (double) tenThousandths / 1e4 != value) {
      write(() -> json.writeNumber(value));
      return;
    }
    int point = NumberOutput.outputInt((int) (tenThousandths / 10_000), digits, 0);
    int end = NumberOutput.outputInt((int) (tenThousandths % 10_000) + 10_000, digits, point);
    digits[point] = '.';
    while (end > point + 2 && digits[end - 1] == '0') {
      end--;
    }
    int length = end;
    write(() -> json.writeNumber(digits, 0, length));
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    write(() -> json.writeUTF8String(utf8, offset, length));
  }

  @Override
  public void putBrokenString(String spelled) {
    putBare(spelled);
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    if (length > 0) {
      super.putBinary(bytes, offset, length);
    } else {
      // An empty string would read back as NULL.
      putBare("{\"" + Value.TAG_BINARY + "\":\"\"}");
    }
  }

  @Override
  protected void putBare(String text) {
    write(() -> json.writeRawValue(text));
  }

  @Override
  protected void putQuoted(String text) {
    write(() -> json.writeString(text));
  }

  @Override
  public ArraySink putArray() {
    write(json::writeStartArray);
    return this;
  }

  @Override
  public MapSink putMap() {
    write(json::writeStartObject);
    return this;
  }

  @Override
  public boolean takesTagsAsKeys() {
    return true;
  }

  /** Jackson declares an exception that a buffer in memory cannot raise. */
  private static void write(IORunnable step) {
    try {
      step.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
