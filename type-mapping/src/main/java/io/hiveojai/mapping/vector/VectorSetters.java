package io.hiveojai.mapping.vector;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.mapping.convert.EpochTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** For each Hive type, how a converter's result goes into a column vector. */
final class VectorSetters {
  private static final Setter UNUSED =
      new Setter() {
        @Override
        public void begin(ColumnVector vector) {
          setAllNull(vector);
        }

        @Override
        public void set(ColumnVector vector, int row, Object value) {}
      };

  private VectorSetters() {}

  interface Setter {
    void set(ColumnVector vector, int row, Object value);

    /** Prepares the vector of a batch that has just been emptied. */
    default void begin(ColumnVector vector) {}

    default void setNullable(ColumnVector vector, int row, @Nullable Object value) {
      vector.isNull[row] = value == null;
      if (value == null) {
        setNull(vector, row);
      } else {
        set(vector, row, value);
      }
    }
  }

  /**
   * The struct members that {@code used} lacks are made NULL once for a batch, not for each row.
   */
  static Setter of(ObjectInspector type, Projection used) {
    if (used == Projection.ALL || !(type instanceof StructObjectInspector)) {
      return of(type);
    }
    List<? extends StructField> fields = ((StructObjectInspector) type).getAllStructFieldRefs();
    Setter[] members = new Setter[fields.size()];
    for (int i = 0; i < members.length; i++) {
      Projection within = used.within(fields.get(i).getFieldName());
      members[i] = within == null ? UNUSED : of(fields.get(i).getFieldObjectInspector(), within);
    }
    return new StructSetter(members);
  }

  static Setter of(ObjectInspector type) {
    switch (type.getCategory()) {
      case LIST:
        return array(of(((ListObjectInspector) type).getListElementObjectInspector()));
      case MAP:
        MapObjectInspector map = (MapObjectInspector) type;
        return map(of(map.getMapKeyObjectInspector()), of(map.getMapValueObjectInspector()));
      case STRUCT:
        return new StructSetter(
            ((StructObjectInspector) type)
                .getAllStructFieldRefs().stream()
                    .map(member -> of(member.getFieldObjectInspector()))
                    .toArray(Setter[]::new));
      default:
        return scalar((PrimitiveObjectInspector) type);
    }
  }

  private static Setter scalar(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return (out, row, value) -> longs(out)[row] = ((BooleanWritable) value).get() ? 1 : 0;
      case BYTE:
        return (out, row, value) -> longs(out)[row] = ((ByteWritable) value).get();
      case SHORT:
        return (out, row, value) -> longs(out)[row] = ((ShortWritable) value).get();
      case INT:
        return (out, row, value) -> longs(out)[row] = ((IntWritable) value).get();
      case LONG:
        return (out, row, value) -> longs(out)[row] = ((LongWritable) value).get();
      case DATE:
        return (out, row, value) -> longs(out)[row] = ((DateWritableV2) value).getDays();
      case FLOAT:
        return (out, row, value) -> doubles(out)[row] = ((FloatWritable) value).get();
      case DOUBLE:
        return (out, row, value) -> doubles(out)[row] = ((DoubleWritable) value).get();
      case DECIMAL:
        return (out, row, value) -> {
          if (out instanceof Decimal64ColumnVector) {
            ((Decimal64ColumnVector) out).set(row, (HiveDecimalWritable) value);
          } else {
            ((DecimalColumnVector) out).vector[row].set((HiveDecimalWritable) value);
          }
        };
      case TIMESTAMP:
        return (out, row, value) -> {
          if (value instanceof EpochTime) {
            EpochTime time = (EpochTime) value;
            ScalarCopiers.setTime(out, row, time.second(), time.nanos());
          } else {
            TimestampWritableV2 time = (TimestampWritableV2) value;
            ScalarCopiers.setTime(out, row, time.getSeconds(), time.getNanos());
          }
        };
      case CHAR:
        return (out, row, value) ->
            setBytes(out, row, ((HiveCharWritable) value).getStrippedValue());
      case VARCHAR:
        return (out, row, value) ->
            setBytes(out, row, ((HiveVarcharWritable) value).getTextValue());
      default:
        return (out, row, value) -> setBytes(out, row, (BinaryComparable) value);
    }
  }

  private static Setter array(Setter element) {
    return (out, row, value) -> {
      ListColumnVector lists = (ListColumnVector) out;
      List<?> list = (List<?>) value;
      int at = reserve(lists, row, list.size());
      grow(lists.child, lists.childCount);
      for (int i = 0; i < list.size(); i++) {
        element.setNullable(lists.child, at + i, list.get(i));
      }
    };
  }

  private static Setter map(Setter key, Setter entry) {
    return (out, row, value) -> {
      MapColumnVector maps = (MapColumnVector) out;
      Map<?, ?> map = (Map<?, ?>) value;
      int at = reserve(maps, row, map.size());
      grow(maps.keys, maps.childCount);
      grow(maps.values, maps.childCount);
      for (Map.Entry<?, ?> pair : map.entrySet()) {
        key.setNullable(maps.keys, at, pair.getKey());
        entry.setNullable(maps.values, at++, pair.getValue());
      }
    };
  }

  private static final class StructSetter implements Setter {
    private final Setter[] members;
    private final int[] used;

    StructSetter(Setter[] members) {
      this.members = members;
      used = IntStream.range(0, members.length).filter(i -> members[i] != UNUSED).toArray();
    }

    @Override
    public void begin(ColumnVector vector) {
      for (int i = 0; i < members.length; i++) {
        members[i].begin(((StructColumnVector) vector).fields[i]);
      }
    }

    @Override
    public void set(ColumnVector vector, int row, Object value) {
      for (int i : used) {
        members[i].setNullable(((StructColumnVector) vector).fields[i], row, ((Object[]) value)[i]);
      }
    }
  }

  /** Makes every row of an empty batch NULL. */
  static void setAllNull(ColumnVector vector) {
    vector.isRepeating = true;
    setNull(vector, 0);
    if (vector instanceof StructColumnVector) {
      Arrays.stream(((StructColumnVector) vector).fields).forEach(VectorSetters::setAllNull);
    }
  }

  /** Hive's expressions look inside a NULL struct or list without checking that it is NULL. */
  static void setNull(ColumnVector vector, int row) {
    vector.noNulls = false;
    vector.isNull[row] = true;
    if (vector instanceof StructColumnVector) {
      for (ColumnVector member : ((StructColumnVector) vector).fields) {
        setNull(member, row);
      }
    } else if (vector instanceof MultiValuedColumnVector) {
      reserve((MultiValuedColumnVector) vector, row, 0);
    }
  }

  /** As {@link #setNull}, for the places of some rows. */
  static void setNulls(ColumnVector vector, RowSelection rows) {
    for (int i = 0; i < rows.size(); i++) {
      vector.isNull[rows.to(i)] = true;
    }
    vector.noNulls &= rows.size() == 0;
    if (vector instanceof StructColumnVector) {
      for (ColumnVector member : ((StructColumnVector) vector).fields) {
        setNulls(member, rows);
      }
    } else if (vector instanceof MultiValuedColumnVector) {
      for (int i = 0; i < rows.size(); i++) {
        reserve((MultiValuedColumnVector) vector, rows.to(i), 0);
      }
    }
  }

  static int reserve(MultiValuedColumnVector vector, int row, int count) {
    int at = vector.childCount;
    vector.offsets[row] = at;
    vector.lengths[row] = count;
    vector.childCount += count;
    return at;
  }

  static void grow(ColumnVector vector, int size) {
    if (vector.isNull.length < size) {
      vector.ensureSize(2 * size, true);
    }
  }

  private static void setBytes(ColumnVector vector, int row, BinaryComparable value) {
    ((BytesColumnVector) vector).setVal(row, value.getBytes(), 0, value.getLength());
  }

  private static long[] longs(ColumnVector vector) {
    return ((LongColumnVector) vector).vector;
  }

  private static double[] doubles(ColumnVector vector) {
    return ((DoubleColumnVector) vector).vector;
  }
}
