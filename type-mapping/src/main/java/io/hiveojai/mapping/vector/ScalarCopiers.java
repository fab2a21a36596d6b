package io.hiveojai.mapping.vector;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.IsoTime;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TimeFormats;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Copies the scalars that a column's converter would leave as they are, such as a LONG that fits an
 * INT column. It hands every other value to that converter.
 */
final class ScalarCopiers {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private ScalarCopiers() {}

  /** A loop over rows, which adds those that it cannot copy to {@code left}. */
  private interface Loop {
    void run(ColumnVector out, RowSelection rows, RowSelection left);
  }

  static Copier of(
      ScalarVector in, PrimitiveObjectInspector type, Dialect dialect, Copier converting) {
    Loop loop = loopFor(in, type, dialect);
    if (loop == null) {
      return converting;
    }
    RowSelection left = new RowSelection();
    return (out, rows, doubtful) -> {
      left.clear();
      loop.run(out, rows, left);
      converting.copy(out, left, doubtful);
    };
  }

  private static @Nullable Loop loopFor(
      ScalarVector in, PrimitiveObjectInspector type, Dialect dialect) {
    Type stored = in.shape().type();
    boolean integer = in.shape().isInteger();
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return stored == Type.BOOLEAN ? longs(in, Long.MAX_VALUE) : null;
      case DATE:
        return stored == Type.DATE ? longs(in, Long.MAX_VALUE) : null;
      case BYTE:
        return integer ? longs(in, Byte.MAX_VALUE) : null;
      case SHORT:
        return integer ? longs(in, Short.MAX_VALUE) : null;
      case INT:
        return integer ? longs(in, Integer.MAX_VALUE) : null;
      case LONG:
        return integer ? longs(in, Long.MAX_VALUE) : null;
      case FLOAT:
        return stored == Type.FLOAT ? doubles(in) : null;
      case DOUBLE:
        return in.holdsDoubles() ? doubles(in) : integer ? longsAsDoubles(in) : null;
      case DECIMAL:
        return stored == Type.DECIMAL && in.shape().scale() == type.scale()
            ? decimals(in, type.precision())
            : null;
      case STRING:
        return stored == Type.STRING ? bytes(in) : null;
      case BINARY:
        return stored == Type.BINARY ? bytes(in) : null;
      case CHAR:
      case VARCHAR:
        return stored == Type.STRING ? shortText(in, (BaseCharTypeInfo) type.getTypeInfo()) : null;
      case TIMESTAMP:
        TimeFormats formats = dialect.timeFormats();
        boolean isoAlone = !formats.hasPatterns() && !formats.epochDigits().isPresent();
        return stored == Type.TIMESTAMP
            ? times(in)
            : stored == Type.STRING && isoAlone ? isoTimes(in) : null;
      default:
        return null;
    }
  }

  /** Copies the values from {@code -largest} to {@code largest}. */
  private static Loop longs(ScalarVector in, long largest) {
    return (out, rows, left) -> {
      long[] source = in.longs;
      long[] target = ((LongColumnVector) out).vector;
      for (int i = 0; i < rows.size(); i++) {
        long value = source[rows.from(i)];
        target[rows.to(i)] = value;
        if (value > largest || value < -largest) {
          left.add(rows.from(i), rows.to(i));
        }
      }
    };
  }

  private static Loop doubles(ScalarVector in) {
    return (out, rows, left) -> {
      double[] target = ((DoubleColumnVector) out).vector;
      for (int i = 0; i < rows.size(); i++) {
        target[rows.to(i)] = in.doubles[rows.from(i)];
      }
    };
  }

  private static Loop longsAsDoubles(ScalarVector in) {
    return (out, rows, left) -> {
      double[] target = ((DoubleColumnVector) out).vector;
      for (int i = 0; i < rows.size(); i++) {
        target[rows.to(i)] = (double) in.longs[rows.from(i)];
      }
    };
  }

  private static @Nullable Loop decimals(ScalarVector in, int precision) {
    if (in.holdsBytes()) {
      return precision > DIGITS_IN_A_LONG ? largeDecimals(in, precision) : null;
    }
    long largest = Shape.largestDigits(precision);
    Loop asLongs = longs(in, largest);
    return (out, rows, left) -> {
      if (out instanceof LongColumnVector) {
        asLongs.run(out, rows, left);
        return;
      }
      HiveDecimalWritable[] target = ((DecimalColumnVector) out).vector;
      for (int i = 0; i < rows.size(); i++) {
        long digits = in.longs[rows.from(i)];
        if (digits > largest || digits < -largest) {
          left.add(rows.from(i), rows.to(i));
        } else {
          target[rows.to(i)].setFromLongAndScale(digits, in.shape().scale());
        }
      }
    };
  }

  private static Loop largeDecimals(ScalarVector in, int precision) {
    // Any number of this many bytes has at most the column's digits.
    int longest = BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE;
    return (out, rows, left) -> {
      ScalarVector entries = in.entries();
      for (int i = 0; i < rows.size(); i++) {
        int entry = in.entryOf(rows.from(i));
        if (entries.length(entry) > longest) {
          left.add(rows.from(i), rows.to(i));
        } else {
          ((DecimalColumnVector) out)
              .vector[rows.to(i)].setFromBigIntegerBytesAndScale(
                  entries.bytes, entries.offsets[entry], entries.length(entry), in.shape().scale());
        }
      }
    };
  }

  private static Loop bytes(ScalarVector in) {
    return (out, rows, left) -> referToBytes(in, (BytesColumnVector) out, rows);
  }

  static void referToBytes(ScalarVector in, BytesColumnVector out, RowSelection rows) {
    byte[] bytes = in.entries().bytes;
    int[] offsets = in.entries().offsets;
    for (int i = 0; i < rows.size(); i++) {
      int entry = in.entryOf(rows.from(i));
      int place = rows.to(i);
      // The last batch has usually left the same array there, and a store would cost the garbage
      // collector's bookkeeping.
      if (out.vector[place] != bytes) {
        out.vector[place] = bytes;
      }
      out.start[place] = offsets[entry];
      out.length[place] = offsets[entry + 1] - offsets[entry];
    }
  }

  /** Leaves out text that may be too long for its CHAR or VARCHAR, or that ends in a space. */
  private static Loop shortText(ScalarVector in, BaseCharTypeInfo type) {
    return (out, rows, left) -> {
      BytesColumnVector text = (BytesColumnVector) out;
      referToBytes(in, text, rows);
      for (int i = 0; i < rows.size(); i++) {
        int at = rows.to(i);
        int length = text.length[at];
        if (length > type.getLength()
            || (length > 0 && text.vector[at][text.start[at] + length - 1] == ' ')) {
          left.add(rows.from(i), at);
        }
      }
    };
  }

  private static Loop times(ScalarVector in) {
    return (out, rows, left) -> {
      for (int i = 0; i < rows.size(); i++) {
        setTime(out, rows.to(i), in.longs[rows.from(i)], in.nanos[rows.from(i)]);
      }
    };
  }

  private static Loop isoTimes(ScalarVector in) {
    IsoTime iso = new IsoTime();
    return (out, rows, left) -> {
      ScalarVector text = in.entries();
      for (int i = 0; i < rows.size(); i++) {
        int entry = in.entryOf(rows.from(i));
        if (text.length(entry) > 0
            && iso.parse(text.bytes, text.offsets[entry], text.offsets[entry + 1])) {
          setTime(out, rows.to(i), iso.epochSecond(), iso.nanos());
        } else {
          left.add(rows.from(i), rows.to(i));
        }
      }
    };
  }

  static void setTime(ColumnVector out, int place, long second, int nanos) {
    TimestampColumnVector times = (TimestampColumnVector) out;
    times.time[place] = second * 1000 + nanos / NANOS_PER_MILLI;
    times.nanos[place] = nanos;
  }
}
