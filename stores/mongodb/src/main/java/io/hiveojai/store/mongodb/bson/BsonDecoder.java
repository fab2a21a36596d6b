package io.hiveojai.store.mongodb.bson;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.hadoop.io.WritableComparator;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.types.Decimal128;
import org.ojai.Value.Type;

/** Pushes raw BSON into a sink. The driver's own reader would make a String of every key. */
public final class BsonDecoder {
  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);
  private static final byte[] ID = FieldNames.ID.getBytes(UTF_8);
  private static final int OBJECT_ID_BYTES = 12;
  private static final int DECIMAL_BYTES = 16;
  private static final int DECIMAL_BIAS = 6176;

  private final IdType idType;
  private final BsonIds ids;
  private final byte[] hex = new byte[2 * OBJECT_ID_BYTES];
  private byte[] bytes = {};
  private ByteBuffer numbers = ByteBuffer.wrap(bytes);

  public BsonDecoder(IdType idType) {
    this.idType = idType;
    ids = new BsonIds(idType);
  }

  /** Pushes the id and the fields, without ending the sink. */
  public void push(RawBsonDocument document, MapSink sink) {
    ByteBuffer buffer = document.getByteBuffer().asNIO();
    bytes = buffer.array();
    int start = buffer.arrayOffset() + buffer.position();
    numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = start + Integer.BYTES; bytes[at] != 0; ) {
      int value = endOfName(at + 1);
      ValueSink field = sink.field(bytes, at + 1, value - at - 2);
      if (field != null && isId(at + 1, value) && !isText(bytes[at])) {
        byte[] id = ids.of(document);
        idType.push(id, 0, id.length, field);
      } else if (field != null) {
        pushValue(at, value, field);
      }
      at = value + lengthOf(bytes[at], value);
    }
  }

  private boolean isId(int name, int value) {
    return value - name == ID.length + 1
        && WritableComparator.compareBytes(bytes, name, ID.length, ID, 0, ID.length) == 0;
  }

  private boolean isText(byte type) {
    return idType == IdType.STRING
        && (type == BsonType.STRING.getValue() || type == BsonType.OBJECT_ID.getValue());
  }

  private void pushValue(int element, int at, ValueSink sink) {
    switch (BsonType.findByValue(bytes[element])) {
      case DOUBLE:
        sink.putDouble(numbers.getDouble(at));
        break;
      case STRING:
      case SYMBOL:
        sink.putString(bytes, at + Integer.BYTES, numbers.getInt(at) - 1);
        break;
      case DOCUMENT:
        pushFields(at, sink.putMap());
        break;
      case ARRAY:
        pushElements(at, sink.putArray());
        break;
      case OBJECT_ID:
        for (int i = 0; i < OBJECT_ID_BYTES; i++) {
          hex[2 * i] = HEX[(bytes[at + i] >> 4) & 0xF];
          hex[2 * i + 1] = HEX[bytes[at + i] & 0xF];
        }
        sink.putString(hex, 0, hex.length);
        break;
      case BOOLEAN:
        sink.putBoolean(bytes[at] != 0);
        break;
      case DATE_TIME:
        long millis = numbers.getLong(at);
        sink.putTimestamp(
            Math.floorDiv(millis, 1000L), (int) Math.floorMod(millis, 1000L) * 1_000_000);
        break;
      case NULL:
      case UNDEFINED:
        sink.putNull();
        break;
      case INT32:
        sink.putInteger(Type.INT, numbers.getInt(at));
        break;
      case INT64:
        sink.putInteger(Type.LONG, numbers.getLong(at));
        break;
      case DECIMAL128:
        pushDecimal(numbers.getLong(at + Long.BYTES), numbers.getLong(at), sink);
        break;
      default:
        pushRare(element, at, sink);
    }
  }

  private void pushFields(int start, MapSink sink) {
    for (int at = start + Integer.BYTES; bytes[at] != 0; ) {
      int value = endOfName(at + 1);
      ValueSink field = sink.field(bytes, at + 1, value - at - 2);
      if (field != null) {
        pushValue(at, value, field);
      }
      at = value + lengthOf(bytes[at], value);
    }
    sink.end();
  }

  private void pushElements(int start, ArraySink sink) {
    for (int at = start + Integer.BYTES; bytes[at] != 0; ) {
      int value = endOfName(at + 1);
      pushValue(at, value, sink.element());
      at = value + lengthOf(bytes[at], value);
    }
    sink.end();
  }

  /**
   * A Decimal128 is a sign, 14 bits of exponent and 113 of digits, unless the two bits after the
   * sign are both set. Digits that fit a long take a path that allocates nothing.
   */
  private static void pushDecimal(long high, long low, ValueSink sink) {
    if (low >= 0 && (high << 15) == 0 && ((high >>> 61) & 3) != 3) {
      sink.putDecimal(high < 0 ? -low : low, DECIMAL_BIAS - (int) ((high >>> 49) & 0x3FFF));
      return;
    }
    Decimal128 number = Decimal128.fromIEEE754BIDEncoding(high, low);
    if (number.isFinite()) {
      sink.putDecimal(new BigDecimal(number.toString()));
    } else {
      sink.putDouble(number.doubleValue());
    }
  }

  /** Pushes a binary value, or the text of a UUID or of a type that OJAI lacks. */
  private void pushRare(int element, int at, ValueSink sink) {
    int length = at - element + lengthOf(bytes[element], at);
    ByteBuffer alone =
        ByteBuffer.allocate(Integer.BYTES + length + 1).order(ByteOrder.LITTLE_ENDIAN);
    alone.putInt(alone.capacity()).put(bytes, element, length);
    BsonValue value = new RawBsonDocument(alone.array()).values().iterator().next();
    if (value.isBinary() && !BsonIds.isUuid(value)) {
      sink.putBinary(value.asBinary().getData(), 0, value.asBinary().getData().length);
    } else {
      byte[] text =
          (value.isBinary() ? value.asBinary().asUuid().toString() : BsonIds.jsonOf(value))
              .getBytes(UTF_8);
      sink.putString(text, 0, text.length);
    }
  }

  /** Returns the position after the zero byte that ends the name. */
  private int endOfName(int start) {
    int at = start;
    while (bytes[at] != 0) {
      at++;
    }
    return at + 1;
  }

  private int lengthOf(byte type, int at) {
    switch (BsonType.findByValue(type)) {
      case BOOLEAN:
        return 1;
      case INT32:
        return Integer.BYTES;
      case DOUBLE:
      case DATE_TIME:
      case TIMESTAMP:
      case INT64:
        return Long.BYTES;
      case OBJECT_ID:
        return OBJECT_ID_BYTES;
      case DECIMAL128:
        return DECIMAL_BYTES;
      case STRING:
      case SYMBOL:
      case JAVASCRIPT:
        return Integer.BYTES + numbers.getInt(at);
      case BINARY:
        return Integer.BYTES + 1 + numbers.getInt(at);
      case DB_POINTER:
        return Integer.BYTES + numbers.getInt(at) + OBJECT_ID_BYTES;
      case DOCUMENT:
      case ARRAY:
      case JAVASCRIPT_WITH_SCOPE:
        return numbers.getInt(at);
      case REGULAR_EXPRESSION:
        return endOfName(endOfName(at)) - at;
      default:
        return 0;
    }
  }
}
