package io.hiveojai.mapping.vector;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.document.vector.ValueVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveCharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveVarcharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Copies stored values that already have a column's type into its vector. No conversion is repeated
 * here: a value that would have to be changed or checked gets no copier.
 */
final class VectorCopiers {
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** For a field that no document has. */
  private static final Copier NULLS =
      (out, rows) -> {
        for (int i = 0; i < rows.size(); i++) {
          VectorSetters.setNull(out, rows.to(i));
        }
      };

  private VectorCopiers() {}

  /** Copies rows into positions that have not been set since the vector was reset. */
  interface Copier {
    void copy(ColumnVector out, RowSelection rows);
  }

  /** For the value at a path of keys in a struct. The text of CHAR and VARCHAR is not checked. */
  static @Nullable Copier of(
      ValueVector struct, List<String> path, Shape declared, ObjectInspector type) {
    List<String> names = struct.shape().follow(path);
    if (names == null) {
      return NULLS;
    }
    return names.size() == path.size() ? of(struct.at(names), declared, type) : null;
  }

  static boolean hasWidth(ObjectInspector type) {
    return type instanceof HiveCharObjectInspector || type instanceof HiveVarcharObjectInspector;
  }

  private static @Nullable Copier of(ValueVector in, Shape declared, ObjectInspector type) {
    Copier values =
        declared.type().isScalar() ? scalars(in, declared) : containers(in, declared, type);
    if (values == null) {
      return null;
    }
    return (out, rows) -> {
      values.copy(out, rows);
      for (int i = 0; in.hasNulls && i < rows.size(); i++) {
        if (in.nulls[rows.from(i)]) {
          out.noNulls = false;
          out.isNull[rows.to(i)] = true;
        }
      }
    };
  }

  private static @Nullable Copier scalars(ValueVector in, Shape declared) {
    if (!in.shape().equals(declared)) {
      return null;
    }
    switch (declared.type()) {
      case FLOAT:
      case DOUBLE:
        return (out, rows) -> {
          double[] doubles = ((DoubleColumnVector) out).vector;
          for (int i = 0; i < rows.size(); i++) {
            doubles[rows.to(i)] = in.doubles[rows.from(i)];
          }
        };
      case STRING:
      case BINARY:
        return (out, rows) -> referToBytes(in, (BytesColumnVector) out, rows);
      case TIMESTAMP:
        return (out, rows) -> copyTimes(in, (TimestampColumnVector) out, rows);
      default:
        return (out, rows) -> {
          if (out instanceof LongColumnVector) {
            long[] longs = ((LongColumnVector) out).vector;
            for (int i = 0; i < rows.size(); i++) {
              longs[rows.to(i)] = in.longs[rows.from(i)];
            }
          } else {
            copyDecimals(in, (DecimalColumnVector) out, rows);
          }
        };
    }
  }

  private static void referToBytes(ValueVector in, BytesColumnVector out, RowSelection rows) {
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.from(i);
      out.setRef(rows.to(i), in.arrays[row], in.starts[row], in.lengths[row]);
    }
  }

  private static void copyTimes(ValueVector in, TimestampColumnVector out, RowSelection rows) {
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.from(i);
      out.time[rows.to(i)] = in.longs[row] * 1000 + in.nanos[row] / NANOS_PER_MILLI;
      out.nanos[rows.to(i)] = in.nanos[row];
    }
  }

  private static void copyDecimals(ValueVector in, DecimalColumnVector out, RowSelection rows) {
    int scale = in.shape().scale();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.from(i);
      if (in.shape().hasSmallDigits()) {
        out.vector[rows.to(i)].setFromLongAndScale(in.longs[row], scale);
      } else if (!in.nulls[row]) {
        out.vector[rows.to(i)].setFromBigIntegerBytesAndScale(
            in.arrays[row], in.starts[row], in.lengths[row], scale);
      }
    }
  }

  private static @Nullable Copier containers(ValueVector in, Shape declared, ObjectInspector type) {
    if (in.shape().type() != declared.type() || in.shape().isStruct() != declared.isStruct()) {
      return null;
    }
    if (declared.isStruct()) {
      return struct(in, declared, (StructObjectInspector) type);
    }
    if (type instanceof ListObjectInspector) {
      Copier elements =
          nested(
              in.content(),
              declared.content(),
              ((ListObjectInspector) type).getListElementObjectInspector());
      return elements == null ? null : array(in, elements);
    }
    MapObjectInspector map = (MapObjectInspector) type;
    Copier keys =
        map.getMapKeyObjectInspector() instanceof StringObjectInspector
            ? scalars(in.keys(), in.keys().shape())
            : null;
    Copier values = nested(in.content(), declared.content(), map.getMapValueObjectInspector());
    return keys == null || values == null ? null : map(in, keys, values);
  }

  private static @Nullable Copier nested(ValueVector in, Shape declared, ObjectInspector type) {
    return hasWidth(type) ? null : of(in, declared, type);
  }

  private static @Nullable Copier struct(
      ValueVector in, Shape declared, StructObjectInspector type) {
    List<Copier> members = new ArrayList<>();
    // The shape has the members in the same order, under their keys.
    Iterator<String> keys = declared.members().keySet().iterator();
    for (StructField member : type.getAllStructFieldRefs()) {
      List<String> name = Collections.singletonList(keys.next());
      Copier copier = of(in, name, declared.at(name), member.getFieldObjectInspector());
      if (copier == null || hasWidth(member.getFieldObjectInspector())) {
        return null;
      }
      members.add(copier);
    }
    return (out, rows) -> {
      for (int i = 0; i < members.size(); i++) {
        members.get(i).copy(((StructColumnVector) out).fields[i], rows);
      }
    };
  }

  private static Copier array(ValueVector in, Copier elements) {
    RowSelection entries = new RowSelection();
    return (out, rows) -> {
      ListColumnVector lists = (ListColumnVector) out;
      placeEntries(in, lists, rows, entries);
      VectorSetters.grow(lists.child, lists.childCount);
      elements.copy(lists.child, entries);
    };
  }

  private static Copier map(ValueVector in, Copier keys, Copier values) {
    RowSelection entries = new RowSelection();
    return (out, rows) -> {
      MapColumnVector maps = (MapColumnVector) out;
      placeEntries(in, maps, rows, entries);
      VectorSetters.grow(maps.keys, maps.childCount);
      VectorSetters.grow(maps.values, maps.childCount);
      keys.copy(maps.keys, entries);
      values.copy(maps.values, entries);
    };
  }

  private static void placeEntries(
      ValueVector in, MultiValuedColumnVector out, RowSelection rows, RowSelection entries) {
    entries.clear();
    for (int i = 0; i < rows.size(); i++) {
      int count = in.lengths[rows.from(i)];
      entries.add(in.starts[rows.from(i)], VectorSetters.reserve(out, rows.to(i), count), count);
    }
  }
}
