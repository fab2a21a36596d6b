package io.hiveojai.benchmarks;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.openjdk.jmh.infra.Blackhole;

/** Takes every value out of a row through its inspectors, in the form that the SerDe prefers. */
final class Consumers {
  private Consumers() {}

  interface Consumer {
    void take(Object value, Blackhole sink);
  }

  static Consumer of(StructObjectInspector struct, List<? extends StructField> wanted) {
    StructField[] fields = wanted.toArray(new StructField[0]);
    Consumer[] members =
        wanted.stream().map(field -> of(field.getFieldObjectInspector())).toArray(Consumer[]::new);
    return (value, sink) -> {
      for (int i = 0; i < fields.length; i++) {
        Object member = struct.getStructFieldData(value, fields[i]);
        if (member != null) {
          members[i].take(member, sink);
        }
      }
    };
  }

  private static Consumer of(ObjectInspector type) {
    if (type instanceof StructObjectInspector struct) {
      return of(struct, struct.getAllStructFieldRefs());
    }
    if (type instanceof ListObjectInspector list) {
      Consumer element = of(list.getListElementObjectInspector());
      return (value, sink) -> {
        for (int i = 0; i < list.getListLength(value); i++) {
          element.take(list.getListElement(value, i), sink);
        }
      };
    }
    if (type instanceof MapObjectInspector map) {
      Consumer key = of(map.getMapKeyObjectInspector());
      Consumer entry = of(map.getMapValueObjectInspector());
      return (value, sink) -> {
        for (Map.Entry<?, ?> pair : map.getMap(value).entrySet()) {
          key.take(pair.getKey(), sink);
          entry.take(pair.getValue(), sink);
        }
      };
    }
    PrimitiveObjectInspector scalar = (PrimitiveObjectInspector) type;
    return scalar.preferWritable()
        ? (value, sink) -> sink.consume(scalar.getPrimitiveWritableObject(value))
        : (value, sink) -> sink.consume(scalar.getPrimitiveJavaObject(value));
  }
}
