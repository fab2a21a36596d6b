package io.hiveojai.mapping.convert;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import org.jspecify.annotations.Nullable;

/**
 * Converts one value at a time to one Hive type, into an object that it reuses. A subclass
 * overrides the calls for what it accepts; anything else arrives here as text, and is a fault.
 */
public abstract class Converter extends TextSink {
  static final String REDECLARE = "Correct the value or declare the column as STRING";

  private final String typeName;
  private @Nullable JsonWriter json;

  /** The converted value, or null. Bad values inside a container are null in it. */
  public @Nullable Object value;

  public @Nullable ConversionFault fault;

  public Converter(String typeName) {
    this.typeName = typeName;
  }

  /** Says that the values go only into column vectors, so that they need not be Writables. */
  public void feedVectors() {}

  /** Forgets the previous value. */
  public void clear() {
    value = null;
    fault = null;
  }

  @Override
  public void putNull() {}

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    // CSV exports and web forms spell a missing value as an empty string.
    int start = Ascii.skipBlanks(utf8, offset, offset + length);
    int end = Ascii.trimEnd(utf8, start, offset + length);
    if (start < end && !parse(utf8, start, end)) {
      refuse(Excerpt.quoted(utf8, offset, length));
    }
  }

  /** Converts trimmed, non-empty text. Returns false if the text does not spell this type. */
  boolean parse(byte[] utf8, int start, int end) {
    return false;
  }

  @Override
  public void putBrokenString(String spelled) {
    fault =
        new ConversionFault(
            Excerpt.of(spelled) + " holds half of a surrogate pair", "Correct the value");
  }

  @Override
  protected void putBare(String text) {
    refuse(Excerpt.of(text));
  }

  @Override
  protected void putQuoted(String text) {
    refuse(Excerpt.quoted(text));
  }

  @Override
  public ArraySink putArray() {
    return json().putArray();
  }

  @Override
  public MapSink putMap() {
    return json().putMap();
  }

  /** Takes the JSON text of an array or a map. */
  void putJson(ByteBuilder text) {
    refuse(Excerpt.of(text.array(), 0, text.length()));
  }

  /** What the user can do about a value of another type. */
  String remedy() {
    return REDECLARE;
  }

  public void refuse(String shown) {
    refuse(shown, remedy());
  }

  final void refuse(String shown, String remedy) {
    fault = new ConversionFault(shown + " is not a valid " + typeName, remedy);
  }

  final void overflow(String shown) {
    misfit(shown, "Widen the column");
  }

  final void misfit(String shown, String remedy) {
    fault = new ConversionFault(shown + " does not fit " + typeName, remedy);
  }

  private JsonWriter json() {
    if (json == null) {
      json = new JsonWriter(this::putJson);
    }
    return json;
  }
}
