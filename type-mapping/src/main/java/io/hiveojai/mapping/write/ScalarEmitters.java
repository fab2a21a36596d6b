package io.hiveojai.mapping.write;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import com.google.common.base.Utf8;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.math.RoundingMode;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DateObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.ojai.Value.Type;

/** The emitter of each primitive Hive type. */
final class ScalarEmitters {

  private ScalarEmitters() {}

  static Emitter of(PrimitiveObjectInspector source, Dialect dialect) {
    switch (source.getPrimitiveCategory()) {
      case VOID:
        return (value, sink) -> sink.putNull();
      case BOOLEAN:
        BooleanObjectInspector booleans = (BooleanObjectInspector) source;
        return (value, sink) -> sink.putBoolean(booleans.get(value));
      case BYTE:
        ByteObjectInspector bytes = (ByteObjectInspector) source;
        return (value, sink) -> sink.putInteger(Type.BYTE, bytes.get(value));
      case SHORT:
        ShortObjectInspector shorts = (ShortObjectInspector) source;
        return (value, sink) -> sink.putInteger(Type.SHORT, shorts.get(value));
      case INT:
        IntObjectInspector ints = (IntObjectInspector) source;
        return (value, sink) -> sink.putInteger(Type.INT, ints.get(value));
      case LONG:
        LongObjectInspector longs = (LongObjectInspector) source;
        return (value, sink) -> sink.putInteger(Type.LONG, longs.get(value));
      case FLOAT:
        FloatObjectInspector floats = (FloatObjectInspector) source;
        return (value, sink) -> sink.putFloat(floats.get(value));
      case DOUBLE:
        DoubleObjectInspector doubles = (DoubleObjectInspector) source;
        return (value, sink) -> sink.putDouble(doubles.get(value));
      case DECIMAL:
        return decimal((HiveDecimalObjectInspector) source);
      case STRING:
        StringObjectInspector strings = (StringObjectInspector) source;
        return (value, sink) -> {
          Text text = strings.getPrimitiveWritableObject(value);
          putText(text.getBytes(), text.getLength(), sink);
        };
      case VARCHAR:
        return (value, sink) -> {
          Text text = textOf(source, value);
          putText(text.getBytes(), text.getLength(), sink);
        };
      case CHAR:
        return (value, sink) -> putUnpadded(textOf(source, value), sink);
      case BINARY:
        BinaryObjectInspector binaries = (BinaryObjectInspector) source;
        boolean raw = dialect.binaryFormat() == Dialect.BinaryFormat.RAWSTRING;
        return (value, sink) -> {
          BytesWritable binary = binaries.getPrimitiveWritableObject(value);
          if (raw && binary.getLength() > 0) {
            putText(binary.getBytes(), binary.getLength(), sink);
          } else {
            sink.putBinary(binary.getBytes(), 0, binary.getLength());
          }
        };
      case DATE:
        DateObjectInspector dates = (DateObjectInspector) source;
        return (value, sink) -> sink.putDate(dates.getPrimitiveWritableObject(value).getDays());
      case TIMESTAMP:
        TimestampObjectInspector timestamps = (TimestampObjectInspector) source;
        return (value, sink) -> {
          Timestamp time = timestamps.getPrimitiveJavaObject(value);
          sink.putTimestamp(time.toEpochSecond(), time.getNanos());
        };
      default:
        throw new IllegalArgumentException("Cannot write values of type " + source.getTypeName());
    }
  }

  /** Hive drops trailing zeros; a document gets the column's scale. */
  private static Emitter decimal(HiveDecimalObjectInspector source) {
    int scale = source.scale();
    boolean small = source.precision() <= DIGITS_IN_A_LONG;
    int wholeDigits = source.precision() - scale;
    return (value, sink) -> {
      // The inspector copies each value in order to round it, which few values need.
      HiveDecimalWritable number =
          fits(value, wholeDigits, scale)
              ? (HiveDecimalWritable) value
              : source.getPrimitiveWritableObject(value);
      if (number == null || !number.isSet()) {
        // That is how Hive shows a value beyond the type's precision.
        sink.putNull();
      } else if (small) {
        sink.putDecimal(number.serialize64(scale), scale);
      } else {
        sink.putDecimal(
            number.getHiveDecimal().bigDecimalValue().setScale(scale, RoundingMode.HALF_UP));
      }
    };
  }

  private static boolean fits(Object value, int wholeDigits, int scale) {
    if (!(value instanceof HiveDecimalWritable)) {
      return false;
    }
    HiveDecimalWritable number = (HiveDecimalWritable) value;
    return number.isSet()
        && number.scale() <= scale
        && number.precision() - number.scale() <= wholeDigits;
  }

  private static Text textOf(PrimitiveObjectInspector source, Object value) {
    return ((HiveBaseCharWritable) source.getPrimitiveWritableObject(value)).getTextValue();
  }

  private static void putUnpadded(Text text, ValueSink sink) {
    int length = text.getLength();
    while (length > 0 && text.getBytes()[length - 1] == ' ') {
      length--;
    }
    putText(text.getBytes(), length, sink);
  }

  /** Hive passes on whatever bytes a text file holds, but a document's strings are Unicode. */
  private static void putText(byte[] bytes, int length, ValueSink sink) {
    if (!Utf8.isWellFormed(bytes, 0, length)) {
      throw new UnwritableException(
          Excerpt.quoted(bytes, 0, length)
              + " is not UTF-8 text. Name the file's encoding in the stage table's"
              + " 'serialization.encoding', or store such bytes as BINARY, in Base64");
    }
    sink.putString(bytes, 0, length);
  }
}
