package io.hiveojai.mapping.vector;

import io.hiveojai.document.vector.ListVector;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.mapping.convert.Converter;
import io.hiveojai.mapping.convert.Converters;
import io.hiveojai.mapping.convert.Member;
import io.hiveojai.mapping.convert.MemberIndex;
import io.hiveojai.mapping.table.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Builds the copier from a store's vector to a Hive type. Where the two have the same structure,
 * they are copied a vector at a time. Any other value goes through the type's converter.
 */
final class VectorCopiers {
  private final Dialect dialect;

  VectorCopiers(Dialect dialect) {
    this.dialect = dialect;
  }

  Copier of(UnionVector in, ObjectInspector type) {
    return new UnionCopier(in, branch -> of(branch, type, Converters.to(type, dialect)));
  }

  private Copier of(ValueVector in, ObjectInspector type, Converter converter) {
    Copier converting = converting(in, type, converter);
    if (in instanceof ScalarVector && type instanceof PrimitiveObjectInspector) {
      return ScalarCopiers.of(
          (ScalarVector) in, (PrimitiveObjectInspector) type, dialect, converting);
    }
    boolean textKeys =
        type instanceof MapObjectInspector
            && ((MapObjectInspector) type).getMapKeyObjectInspector()
                instanceof StringObjectInspector;
    if (in instanceof ListVector) {
      ListVector lists = (ListVector) in;
      if (lists.keys == null && type instanceof ListObjectInspector) {
        return array(lists, ((ListObjectInspector) type).getListElementObjectInspector());
      } else if (lists.keys != null && textKeys) {
        return map(lists, lists.keys, ((MapObjectInspector) type).getMapValueObjectInspector());
      }
    } else if (in instanceof ObjectVector) {
      ObjectVector objects = (ObjectVector) in;
      Copier members = null;
      if (type instanceof StructObjectInspector) {
        members = struct(objects, (StructObjectInspector) type);
      } else if (textKeys) {
        members = membersAsMap(objects, ((MapObjectInspector) type).getMapValueObjectInspector());
      }
      return members == null ? converting : byResidual(objects, members, converting);
    }
    return converting;
  }

  private static Copier converting(ValueVector in, ObjectInspector type, Converter converter) {
    VectorSetters.Setter setter = VectorSetters.of(type);
    return (out, rows, doubtful) -> {
      for (int i = 0; i < rows.size(); i++) {
        converter.clear();
        in.push(rows.from(i), converter);
        setter.setNullable(out, rows.to(i), converter.value);
        if (converter.fault != null) {
          doubtful.set(rows.to(i));
        }
      }
    };
  }

  /** Gives the maps that have no residual to one copier, and the others to the second. */
  static Copier byResidual(ObjectVector in, Copier without, Copier with) {
    RowSelection plain = new RowSelection();
    RowSelection others = new RowSelection();
    return (out, rows, doubtful) -> {
      if (!in.hasResiduals()) {
        without.copy(out, rows, doubtful);
        return;
      }
      plain.clear();
      others.clear();
      for (int i = 0; i < rows.size(); i++) {
        (in.hasResidual(rows.from(i)) ? others : plain).add(rows.from(i), rows.to(i));
      }
      without.copy(out, plain, doubtful);
      with.copy(out, others, doubtful);
    };
  }

  /** Null if two of the stored names match one member, as the converter must choose then. */
  private @Nullable Copier struct(ObjectVector in, StructObjectInspector type) {
    List<Member> declared = Converters.membersOf(type, dialect);
    MemberIndex index = new MemberIndex(declared, dialect);
    Copier[] members = new Copier[declared.size()];
    Arrays.fill(members, Copier.NULLS);
    for (int stored = 0; stored < in.memberCount(); stored++) {
      int member = declared.indexOf(index.memberFor(in.name(stored)));
      if (member >= 0) {
        if (members[member] != Copier.NULLS) {
          return null;
        }
        StructField field = type.getAllStructFieldRefs().get(member);
        members[member] = of(in.member(stored), field.getFieldObjectInspector());
      }
    }
    return (out, rows, doubtful) -> {
      for (int i = 0; i < members.length; i++) {
        members[i].copy(((StructColumnVector) out).fields[i], rows, doubtful);
      }
    };
  }

  private Copier array(ListVector in, ObjectInspector type) {
    Copier elements =
        new UnionCopier(
            in.content, branch -> of(branch, type, Converters.toElement(type, dialect)));
    RowSelection entries = new RowSelection();
    return withEntries(
        (out, rows, doubtful) -> {
          ListColumnVector lists = (ListColumnVector) out;
          placeEntries(in, lists, rows, entries);
          VectorSetters.grow(lists.child, lists.childCount);
          elements.copy(lists.child, entries, doubtful);
        });
  }

  private Copier map(ListVector in, ScalarVector keys, ObjectInspector type) {
    Copier values = of(in.content, type);
    RowSelection entries = new RowSelection();
    return withEntries(
        (out, rows, doubtful) -> {
          MapColumnVector maps = (MapColumnVector) out;
          placeEntries(in, maps, rows, entries);
          VectorSetters.grow(maps.keys, maps.childCount);
          VectorSetters.grow(maps.values, maps.childCount);
          ScalarCopiers.referToBytes(keys, (BytesColumnVector) maps.keys, entries);
          values.copy(maps.values, entries, doubtful);
        });
  }

  /** For a MAP column whose keys are so few that the store has given each a vector. */
  private Copier membersAsMap(ObjectVector in, ObjectInspector type) {
    int[] present = new int[in.memberCount()];
    byte[][] keys = new byte[present.length][];
    Copier[] values = new Copier[present.length];
    RowSelection[] entries = new RowSelection[present.length];
    Arrays.setAll(keys, member -> in.name(member).getBytes(StandardCharsets.UTF_8));
    Arrays.setAll(values, member -> of(in.member(member), type));
    Arrays.setAll(entries, member -> new RowSelection());
    return withEntries(
        (out, rows, doubtful) -> {
          MapColumnVector maps = (MapColumnVector) out;
          for (int i = 0; i < rows.size(); i++) {
            int count = in.listMembers(rows.from(i), present);
            int first = VectorSetters.reserve(maps, rows.to(i), count);
            VectorSetters.grow(maps.keys, maps.childCount);
            for (int entry = 0; entry < count; entry++) {
              byte[] key = keys[present[entry]];
              ((BytesColumnVector) maps.keys).setRef(first + entry, key, 0, key.length);
              entries[present[entry]].add(rows.from(i), first + entry);
            }
          }
          VectorSetters.grow(maps.values, maps.childCount);
          for (int member = 0; member < values.length; member++) {
            values[member].copy(maps.values, entries[member], doubtful);
            entries[member].clear();
          }
        });
  }

  /** Takes a copier that reports doubtful entries, and reports their lists or maps instead. */
  private static Copier withEntries(Copier copier) {
    BitSet entries = new BitSet();
    return (out, rows, doubtful) -> {
      entries.clear();
      copier.copy(out, rows, entries);
      MultiValuedColumnVector lists = (MultiValuedColumnVector) out;
      for (int i = 0; !entries.isEmpty() && i < rows.size(); i++) {
        int place = rows.to(i);
        int next = entries.nextSetBit((int) lists.offsets[place]);
        if (next >= 0 && next < lists.offsets[place] + lists.lengths[place]) {
          doubtful.set(place);
        }
      }
    };
  }

  private static void placeEntries(
      ListVector in, MultiValuedColumnVector out, RowSelection rows, RowSelection entries) {
    entries.clear();
    for (int i = 0; i < rows.size(); i++) {
      int count = in.lengths[rows.from(i)];
      entries.add(in.starts[rows.from(i)], VectorSetters.reserve(out, rows.to(i), count), count);
    }
  }
}
