package io.hiveojai.store.files.parquet;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ListVector;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import java.util.ArrayList;
import java.util.Collections;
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
import org.ojai.Value.Type;

/** Copies what Paimon's Parquet reader has decoded into vectors with a slot for every row. */
final class VectorLoaders {
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** Each is called for each batch, with the number of rows. */
  private final List<IntConsumer> loaders = new ArrayList<>();

  /** Returns the vector that {@link #load} fills from the first of Paimon's columns. */
  ObjectVector bind(ColumnVector[] in, Shape struct, ScalarVector residuals) {
    List<UnionVector> members = new ArrayList<>();
    for (Shape member : struct.members().values()) {
      members.add(union(in[members.size()], member, UnionVector.ABSENT));
    }
    return new ObjectVector(
        new ArrayList<>(struct.members().keySet()), members, residuals, ScalarVector.ofBytes());
  }

  void load(int size) {
    loaders.forEach(loader -> loader.accept(size));
  }

  /** In a struct, NULL stands for an absent member, and in an array or a map for a null. */
  private UnionVector union(ColumnVector in, Shape shape, int tagOfNull) {
    UnionVector out = new UnionVector(Collections.singletonList(values(in, shape)));
    loaders.add(
        size -> {
          out.reserve(size);
          out.share(UnionVector.FIRST_BRANCH, size);
          for (int i = 0; i < size; i++) {
            boolean isNull = in.isNullAt(i);
            out.tags[i] = (byte) (isNull ? tagOfNull : UnionVector.FIRST_BRANCH);
            out.offsets[i] = i;
            out.sharedTag = isNull ? UnionVector.MIXED : out.sharedTag;
          }
          out.counts[tagOfNull] = size;
        });
    return out;
  }

  private ValueVector values(ColumnVector in, Shape shape) {
    if (shape.isStruct()) {
      return bind(in.getChildren(), shape, ScalarVector.ofBytes());
    } else if (shape.type().isScalar()) {
      ScalarVector out = new ScalarVector(shape);
      loaders.add(size -> loadScalars(in, out, size));
      return out;
    }
    VectorLoaders entries = new VectorLoaders();
    ColumnVector[] children = in.getChildren();
    boolean map = shape.type() == Type.MAP;
    ListVector out =
        new ListVector(
            entries.union(children[map ? 1 : 0], shape.content(), UnionVector.NULL),
            map ? (ScalarVector) entries.values(children[0], Shape.of(Type.STRING)) : null);
    IntUnaryOperator lengths =
        map
            ? i -> ((MapColumnVector) in).getMap(i).size()
            : i -> ((ArrayColumnVector) in).getArray(i).size();
    loaders.add(
        size -> {
          out.reserve(size);
          int next = 0;
          for (int i = 0; i < size; i++) {
            out.starts[i] = next;
            out.lengths[i] = in.isNullAt(i) ? 0 : lengths.applyAsInt(i);
            // As in Parquet itself, a null or empty list takes up one entry.
            next += Math.max(1, out.lengths[i]);
          }
          entries.load(next);
        });
    return out;
  }

  private static void loadScalars(ColumnVector in, ScalarVector out, int size) {
    Shape shape = out.shape();
    if (out.holdsBytes()) {
      loadBytes(in, out, size);
      return;
    }
    out.reserve(size);
    out.size = size;
    for (int i = 0; i < size; i++) {
      if (in.isNullAt(i)) {
        continue;
      }
      if (shape.type() == Type.DOUBLE) {
        out.doubles[i] = ((DoubleColumnVector) in).getDouble(i);
      } else if (shape.type() == Type.FLOAT) {
        out.doubles[i] = ((FloatColumnVector) in).getFloat(i);
      } else if (shape.type() == Type.TIMESTAMP) {
        Timestamp time =
            ((TimestampColumnVector) in).getTimestamp(i, ParquetColumns.TIMESTAMP_PRECISION);
        long millis = time.getMillisecond();
        out.longs[i] = Math.floorDiv(millis, 1000L);
        out.nanos[i] =
            (int) Math.floorMod(millis, 1000L) * NANOS_PER_MILLI + time.getNanoOfMillisecond();
      } else {
        out.longs[i] = longAt(in, i, shape);
      }
    }
  }

  private static long longAt(ColumnVector in, int row, Shape shape) {
    switch (shape.type()) {
      case BOOLEAN:
        return ((BooleanColumnVector) in).getBoolean(row) ? 1 : 0;
      case BYTE:
        return ((ByteColumnVector) in).getByte(row);
      case SHORT:
        return ((ShortColumnVector) in).getShort(row);
      case LONG:
        return ((LongColumnVector) in).getLong(row);
      case DECIMAL:
        return decimalAt(in, row, shape).toUnscaledLong();
      default:
        return ((IntColumnVector) in).getInt(row);
    }
  }

  /** A NULL becomes an empty value. */
  static void loadBytes(ColumnVector in, ScalarVector out, int size) {
    out.size = 0;
    for (int i = 0; i < size; i++) {
      if (in.isNullAt(i)) {
        out.addBytes(out.bytes, 0, 0);
      } else if (out.shape().type() == Type.DECIMAL) {
        byte[] digits = decimalAt(in, i, out.shape()).toUnscaledBytes();
        out.addBytes(digits, 0, digits.length);
      } else {
        BytesColumnVector.Bytes bytes = ((BytesColumnVector) in).getBytes(i);
        out.addBytes(bytes.data, bytes.offset, bytes.len);
      }
    }
  }

  private static Decimal decimalAt(ColumnVector in, int row, Shape shape) {
    return ((DecimalColumnVector) in).getDecimal(row, shape.precision(), shape.scale());
  }
}
