package io.hiveojai.document.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.ojai.Value;
import org.ojai.Value.Type;

/** Writes maps and arrays, one after another, as compact JSON in UTF-8. */
public final class JsonWriter extends TextSink implements ArraySink, MapSink {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final ByteBuilder out = new ByteBuilder();
  private final Consumer<ByteBuilder> receiver;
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
    write(() -> json.writeFieldName(name));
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
  public void putString(byte[] utf8, int offset, int length) {
    write(() -> json.writeUTF8String(utf8, offset, length));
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
  private static void write(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Step {
    void run() throws IOException;
  }
}
