package io.hiveojai.document.json;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Locale;
import org.ojai.Value;
import org.ojai.Value.Type;

/** Writes JSON from which {@link RecordParser} and {@link PlainNumbers} restore every type. */
public final class TaggedWriter extends ForwardingSink implements ArraySink, MapSink {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final DateTimeFormatter MILLIS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  /** The last second of the year 9999. */
  private static final long LAST_SECOND = 253_402_300_799L;

  private final JsonWriter json;
  private boolean tagsLongs = true;

  /** The nesting levels whose map has been wrapped in {@link Tag#MAP}. */
  private final BitSet wrapped = new BitSet();

  private int depth;
  private boolean atFirstKey;

  public TaggedWriter(JsonWriter json) {
    super(json);
    this.json = json;
  }

  /** Writes a LONG as a plain number, which {@link PlainNumbers} also restores. */
  public static TaggedWriter withPlainLongs(JsonWriter json) {
    TaggedWriter writer = new TaggedWriter(json);
    writer.tagsLongs = false;
    return writer;
  }

  @Override
  public void putInteger(Type type, long value) {
    if (type == Type.LONG && !tagsLongs) {
      json.putInteger(type, value);
      return;
    }
    tag(type.getTagName()).putInteger(type, value);
    json.end();
  }

  @Override
  public void putFloat(float value) {
    tag(Value.TAG_FLOAT).putFloat(value);
    json.end();
  }

  @Override
  public void putDouble(double value) {
    if (Double.isFinite(value)) {
      json.putDouble(value);
    } else {
      putTagged(Tag.DOUBLE.key, Double.toString(value));
    }
  }

  @Override
  public void putDecimal(BigDecimal value) {
    putTagged(Value.TAG_DECIMAL, value.toString());
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    putTagged(
        Value.TAG_BINARY,
        Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, offset, offset + length)));
  }

  @Override
  public void putDate(int epochDay) {
    tag(Value.TAG_DATE).putDate(epochDay);
    json.end();
  }

  @Override
  public void putTime(int millisOfDay) {
    tag(Value.TAG_TIME).putTime(millisOfDay);
    json.end();
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    Instant time = Instant.ofEpochSecond(epochSecond, nanos);
    if (nanos % NANOS_PER_MILLI != 0) {
      putTagged(Value.TAG_TIMESTAMP, time.toString());
    } else if (Math.abs(epochSecond) <= LAST_SECOND) {
      putTagged(Value.TAG_TIMESTAMP, MILLIS.format(time));
    } else {
      putTagged(Value.TAG_TIMESTAMP, Long.toString(time.toEpochMilli()));
    }
  }

  @Override
  public void putInterval(long millis) {
    tag(Value.TAG_INTERVAL).putInterval(millis);
    json.end();
  }

  @Override
  public ArraySink putArray() {
    json.putArray();
    depth++;
    return this;
  }

  @Override
  public MapSink putMap() {
    json.putMap();
    // A document itself is never a tagged value.
    atFirstKey = depth++ > 0;
    return this;
  }

  @Override
  public ValueSink element() {
    return this;
  }

  @Override
  public ValueSink field(String name) {
    if (atFirstKey && TaggedValueReader.isTag(name)) {
      json.field(Tag.MAP.key).putMap();
      wrapped.set(depth);
    }
    atFirstKey = false;
    json.field(name);
    return this;
  }

  @Override
  public ValueSink field(byte[] name, int offset, int length) {
    if (atFirstKey) {
      return field(new String(name, offset, length, StandardCharsets.UTF_8));
    }
    json.field(name, offset, length);
    return this;
  }

  @Override
  public void end() {
    if (wrapped.get(depth)) {
      wrapped.clear(depth);
      json.end();
    }
    atFirstKey = false;
    depth--;
    json.end();
  }

  private ValueSink tag(String key) {
    json.putMap();
    return json.field(key);
  }

  private void putTagged(String key, String text) {
    tag(key);
    json.putQuoted(text);
    json.end();
  }
}
