package io.hiveojai.store.files.parquet;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.files.format.DataFileColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.columnar.ArrayColumnVector;
import org.apache.paimon.data.columnar.BooleanColumnVector;
import org.apache.paimon.data.columnar.ByteColumnVector;
import org.apache.paimon.data.columnar.BytesColumnVector;
import org.apache.paimon.data.columnar.ColumnVector;
import org.apache.paimon.data.columnar.DecimalColumnVector;
import org.apache.paimon.data.columnar.DoubleColumnVector;
import org.apache.paimon.data.columnar.FloatColumnVector;
import org.apache.paimon.data.columnar.IntColumnVector;
import org.apache.paimon.data.columnar.LongColumnVector;
import org.apache.paimon.data.columnar.MapColumnVector;
import org.apache.paimon.data.columnar.ShortColumnVector;
import org.apache.paimon.data.columnar.TimestampColumnVector;
import org.apache.paimon.data.columnar.heap.AbstractHeapVector;

/**
 * Builds the loaders that copy what Paimon's Parquet reader has decoded into value vectors. A
 * loader is called for each batch, with the number of rows.
 */
final class VectorLoaders {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final byte[] NO_BYTES = {};

  private VectorLoaders() {}

  /** Both vectors are reused for every batch of the file, so one loader serves them all. */
  static IntConsumer of(ColumnVector in, ValueVector out) {
    IntConsumer values = valuesOf(in, out);
    return size -> {
      out.reset(size);
      loadNulls(in, out, size);
      values.accept(size);
    };
  }

  private static void loadNulls(ColumnVector in, ValueVector out, int size) {
    boolean any = false;
    // The loop is written twice so that the JIT can inline the call in the first, which nearly
    // every column takes.
    if (in instanceof AbstractHeapVector) {
      AbstractHeapVector heap = (AbstractHeapVector) in;
      for (int i = 0; i < size; i++) {
        out.nulls[i] = heap.isNullAt(i);
        any |= out.nulls[i];
      }
    } else {
      for (int i = 0; i < size; i++) {
        out.nulls[i] = in.isNullAt(i);
        any |= out.nulls[i];
      }
    }
    out.hasNulls = any;
  }

  private static IntConsumer valuesOf(ColumnVector in, ValueVector out) {
    switch (out.shape().type()) {
      case BOOLEAN:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.longs[i] = ((BooleanColumnVector) in).getBoolean(i) ? 1 : 0;
          }
        };
      case BYTE:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.longs[i] = ((ByteColumnVector) in).getByte(i);
          }
        };
      case SHORT:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.longs[i] = ((ShortColumnVector) in).getShort(i);
          }
        };
      case INT:
      case DATE:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.longs[i] = out.nulls[i] ? 0 : ((IntColumnVector) in).getInt(i);
          }
        };
      case LONG:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.longs[i] = out.nulls[i] ? 0 : ((LongColumnVector) in).getLong(i);
          }
        };
      case FLOAT:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.doubles[i] = out.nulls[i] ? 0 : ((FloatColumnVector) in).getFloat(i);
          }
        };
      case DOUBLE:
        return size -> {
          for (int i = 0; i < size; i++) {
            out.doubles[i] = out.nulls[i] ? 0 : ((DoubleColumnVector) in).getDouble(i);
          }
        };
      case DECIMAL:
        return size -> loadDecimals((DecimalColumnVector) in, out, size);
      case TIMESTAMP:
        return size -> loadTimestamps((TimestampColumnVector) in, out, size);
      case STRING:
      case BINARY:
        return size -> loadBytes((BytesColumnVector) in, out, size);
      case ARRAY:
        return entries(
            out,
            i -> ((ArrayColumnVector) in).getArray(i).size(),
            of(in.getChildren()[0], out.content()));
      default:
        return out.shape().isStruct()
            ? members(in.getChildren(), out)
            : map((MapColumnVector) in, out);
    }
  }

  private static void loadDecimals(DecimalColumnVector in, ValueVector out, int size) {
    Shape shape = out.shape();
    for (int i = 0; i < size; i++) {
      if (out.nulls[i]) {
        continue;
      }
      Decimal decimal = in.getDecimal(i, shape.precision(), shape.scale());
      if (shape.hasSmallDigits()) {
        out.longs[i] = decimal.toUnscaledLong();
      } else {
        out.arrays[i] = decimal.toUnscaledBytes();
        out.lengths[i] = out.arrays[i].length;
      }
    }
  }

  private static void loadTimestamps(TimestampColumnVector in, ValueVector out, int size) {
    for (int i = 0; i < size; i++) {
      if (!out.nulls[i]) {
        Timestamp time = in.getTimestamp(i, DataFileColumns.TIMESTAMP_PRECISION);
        long millis = time.getMillisecond();
        out.longs[i] = Math.floorDiv(millis, 1000L);
        out.nanos[i] =
            (int) Math.floorMod(millis, 1000L) * NANOS_PER_MILLI + time.getNanoOfMillisecond();
      }
    }
  }

  private static void loadBytes(BytesColumnVector in, ValueVector out, int size) {
    for (int i = 0; i < size; i++) {
      if (out.nulls[i]) {
        out.arrays[i] = NO_BYTES;
        out.starts[i] = 0;
        out.lengths[i] = 0;
      } else {
        BytesColumnVector.Bytes bytes = in.getBytes(i);
        out.arrays[i] = bytes.data;
        out.starts[i] = bytes.offset;
        out.lengths[i] = bytes.len;
      }
    }
  }

  private static IntConsumer map(MapColumnVector in, ValueVector out) {
    IntConsumer keys = of(in.getChildren()[0], out.keys());
    IntConsumer values = of(in.getChildren()[1], out.content());
    return entries(
        out,
        i -> in.getMap(i).size(),
        size -> {
          keys.accept(size);
          values.accept(size);
        });
  }

  private static IntConsumer entries(
      ValueVector out, IntUnaryOperator lengths, IntConsumer children) {
    return size -> {
      int next = 0;
      for (int i = 0; i < size; i++) {
        out.starts[i] = next;
        out.lengths[i] = out.nulls[i] ? 0 : lengths.applyAsInt(i);
        // As in Parquet itself, a null or empty list takes up one entry.
        next += Math.max(1, out.lengths[i]);
      }
      children.accept(next);
    };
  }

  /** Loads a struct's members from the first of the columns. */
  static IntConsumer members(ColumnVector[] in, ValueVector out) {
    List<IntConsumer> members = new ArrayList<>();
    for (String name : out.shape().members().keySet()) {
      members.add(of(in[members.size()], out.member(name)));
    }
    return size -> members.forEach(member -> member.accept(size));
  }
}
