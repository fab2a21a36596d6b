package io.hiveojai.store.mongodb.bson;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.text.Excerpt;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Turns encoded fields into raw BSON, and refuses what BSON cannot hold exactly. */
public final class BsonEncoder implements ValueSink, ArraySink, MapSink {
  /** MongoDB's limit is 16 MiB, and the command around a document needs some of that. */
  static final int DOCUMENT_BYTES = 16_700_000;

  /** The depth that MongoDB promises. It stores deeper documents, and other programs write some. */
  public static final int NESTING = 100;

  private static final int MOST_DIGITS = 34;
  private static final int DECIMAL_BIAS = 6176;
  private static final int PLAIN_SCALE = 1000;
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final DocumentDecoder decoder = new DocumentDecoder();

  /** By depth: the offset of the open map or array, that of its last element, and its length. */
  private final int[] starts = new int[Limits.NESTING];

  private final int[] elements = new int[Limits.NESTING];
  private final int[] counts = new int[Limits.NESTING];
  private ByteBuffer out = ByteBuffer.allocate(1 << 10).order(ByteOrder.LITTLE_ENDIAN);
  private int depth;
  private int deepest;
  private int allowedNesting;
  private boolean hasOperatorKey;

  /**
   * Does not check the size: see {@link #requireFits}.
   *
   * @param form the BSON value of the id, or null to write the id as a string
   * @param nesting the most levels that the document may have
   */
  public RawBsonDocument encode(
      byte[] id, @Nullable BsonValue form, byte[] fields, int length, int nesting) {
    allowedNesting = nesting;
    deepest = 0;
    out.clear();
    depth = -1;
    open();
    if (form == null) {
      field(FieldNames.ID).putString(id, 0, id.length);
    } else {
      byte[] alone =
          BsonDocuments.bytesOf(BsonDocuments.rawOf(new BsonDocument(FieldNames.ID, form)));
      room(alone.length).put(alone, Integer.BYTES, alone.length - Integer.BYTES - 1);
    }
    decoder.pushFields(fields, 0, length, this);
    end();
    return new RawBsonDocument(Arrays.copyOf(out.array(), out.position()));
  }

  public static RawBsonDocument requireFits(RawBsonDocument document) {
    int bytes = BsonDocuments.sizeOf(document);
    if (bytes > DOCUMENT_BYTES) {
      throw new Unstorable(
          null, "has " + bytes + " bytes of BSON, more than the limit of " + DOCUMENT_BYTES + ".");
    }
    return document;
  }

  /** How many levels the last encoded document had. */
  public int nesting() {
    return deepest + 1;
  }

  /** Whether any document so far has had a top-level key that starts with $. */
  public boolean hasOperatorKey() {
    return hasOperatorKey;
  }

  @Override
  public ValueSink field(String name) {
    byte[] utf8 = name.getBytes(UTF_8);
    return field(utf8, 0, utf8.length);
  }

  @Override
  public ValueSink field(byte[] name, int offset, int length) {
    elements[depth] = out.position();
    room(length).put((byte) 0).put(name, offset, length).put((byte) 0);
    for (int i = offset; i < offset + length; i++) {
      if (name[i] == 0) {
        throw new Unstorable(
            path(), "goes on with the character NUL, which no BSON key can hold. Rename it.");
      }
    }
    hasOperatorKey |= depth == 0 && length > 0 && name[offset] == '$';
    return this;
  }

  @Override
  public ValueSink element() {
    return field(Integer.toString(counts[depth]++));
  }

  @Override
  public void end() {
    room(0).put((byte) 0).putInt(starts[depth], out.position() - starts[depth]);
    depth--;
  }

  @Override
  public void putNull() {
    begin(BsonType.NULL, 0);
  }

  @Override
  public void putBoolean(boolean value) {
    begin(BsonType.BOOLEAN, 0).put((byte) (value ? 1 : 0));
  }

  @Override
  public void putInteger(Type type, long value) {
    if (type == Type.LONG) {
      begin(BsonType.INT64, 0).putLong(value);
    } else {
      begin(BsonType.INT32, 0).putInt((int) value);
    }
  }

  /** BSON has only doubles. Other programs should see 0.1, not 0.10000000149. */
  @Override
  public void putFloat(float value) {
    double shortest = Double.parseDouble(Float.toString(value));
    putDouble((float) shortest == value ? shortest : value);
  }

  @Override
  public void putDouble(double value) {
    begin(BsonType.DOUBLE, 0).putDouble(value);
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    if (unscaled == Long.MIN_VALUE || Math.abs((long) scale) > PLAIN_SCALE) {
      putDecimal(BigDecimal.valueOf(unscaled, scale));
    } else {
      begin(BsonType.DECIMAL128, 0)
          .putLong(Math.abs(unscaled))
          .putLong((unscaled & Long.MIN_VALUE) | ((long) (DECIMAL_BIAS - scale) << 49));
    }
  }

  @Override
  public void putDecimal(BigDecimal value) {
    Decimal128 number;
    try {
      number = new Decimal128(value.precision() > MOST_DIGITS ? value.stripTrailingZeros() : value);
    } catch (NumberFormatException e) {
      throw new Unstorable(
          path(),
          "is "
              + Excerpt.of(value.toString())
              + ", and BSON holds 34 digits. Round it, or write it as a STRING.");
    }
    begin(BsonType.DECIMAL128, 0).putLong(number.getLow()).putLong(number.getHigh());
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    begin(BsonType.STRING, length).putInt(length + 1).put(utf8, offset, length).put((byte) 0);
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    begin(BsonType.BINARY, length)
        .putInt(length)
        .put(BsonBinarySubType.BINARY.getValue())
        .put(bytes, offset, length);
  }

  @Override
  public void putDate(int epochDay) {
    begin(BsonType.DATE_TIME, 0).putLong(epochDay * MILLIS_PER_DAY);
  }

  @Override
  public void putTime(int millisOfDay) {
    byte[] text = TextSink.spellTime(millisOfDay).getBytes(UTF_8);
    putString(text, 0, text.length);
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    if (nanos % 1_000_000 != 0) {
      throw new Unstorable(
          path(),
          "is "
              + Instant.ofEpochSecond(epochSecond, nanos)
              + ", and BSON holds no time finer than a millisecond. Round it, as with"
              + " CAST(date_format(t, 'yyyy-MM-dd HH:mm:ss.SSS') AS TIMESTAMP), or write it as a"
              + " STRING.");
    }
    begin(BsonType.DATE_TIME, 0).putLong(epochSecond * 1000 + nanos / 1_000_000);
  }

  @Override
  public void putInterval(long millis) {
    putInteger(Type.LONG, millis);
  }

  @Override
  public ArraySink putArray() {
    begin(BsonType.ARRAY, 0);
    return open();
  }

  @Override
  public MapSink putMap() {
    begin(BsonType.DOCUMENT, 0);
    return open();
  }

  private BsonEncoder open() {
    if (depth == allowedNesting - 1) {
      throw new Unstorable(
          path(), "nests deeper than MongoDB's " + NESTING + " levels. Write it as a STRING.");
    }
    starts[++depth] = out.position();
    deepest = Math.max(deepest, depth);
    counts[depth] = 0;
    room(0).putInt(0);
    return this;
  }

  /** Fills in the type byte that {@link #field} left blank before the element's name. */
  private ByteBuffer begin(BsonType type, int length) {
    return room(length).put(elements[depth], (byte) type.getValue());
  }

  /** Makes room for so many bytes, and for one value of a fixed size besides. */
  private ByteBuffer room(int length) {
    int needed = out.position() + length + 2 * Long.BYTES;
    if (needed > out.capacity()) {
      out =
          ByteBuffer.allocate(needed + needed / 2)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(out.array(), 0, out.position());
    }
    return out;
  }

  private String path() {
    StringBuilder path = new StringBuilder();
    for (int level = 0; level <= depth; level++) {
      int start = elements[level] + 1;
      int end = start;
      while (out.get(end) != 0) {
        end++;
      }
      String key = new String(out.array(), start, end - start, UTF_8);
      path.append(counts[level] > 0 ? "[" + key + "]" : (level == 0 ? "" : ".") + key);
    }
    return Excerpt.of(path.toString());
  }

  /** MongoDB cannot hold a document, or one of its values. */
  public static final class Unstorable extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Null for the document as a whole. */
    private final @Nullable String path;

    private final String reason;

    private Unstorable(@Nullable String path, String reason) {
      this.path = path;
      this.reason = reason;
    }

    /** A sentence about the document with this name. */
    public String explain(String document) {
      return (path == null ? "" : path + " of ") + document + " " + reason;
    }

    /** A clause about a document that has just been named. */
    public String clause() {
      return (path == null ? "it" : path) + " " + reason.substring(0, reason.length() - 1);
    }
  }
}
