package io.hiveojai.mapping.write;

import io.hiveojai.document.ArraySink;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Picks the emitter of each Hive type. */
final class Emitters {
  private Emitters() {}

  /** The table's declared type gives the names; the source's inspector gives the values. */
  static Emitter of(ObjectInspector declared, ObjectInspector source) {
    switch (source.getCategory()) {
      case LIST:
        return array((ListObjectInspector) declared, (ListObjectInspector) source);
      case MAP:
        return new MapEmitter((MapObjectInspector) declared, (MapObjectInspector) source);
      case STRUCT:
        return struct((StructObjectInspector) declared, (StructObjectInspector) source);
      default:
        return ScalarEmitters.of((PrimitiveObjectInspector) source);
    }
  }

  private static Emitter array(ListObjectInspector declared, ListObjectInspector source) {
    Emitter element =
        of(declared.getListElementObjectInspector(), source.getListElementObjectInspector());
    return (value, sink) -> {
      ArraySink array = sink.putArray();
      int length = source.getListLength(value);
      for (int i = 0; i < length; i++) {
        try {
          element.emitNullable(source.getListElement(value, i), array.element());
        } catch (UnwritableException e) {
          throw e.under("[" + i + "]");
        }
      }
      array.end();
    };
  }

  private static Emitter struct(StructObjectInspector declared, StructObjectInspector source) {
    List<FieldEmitter> members = new ArrayList<>();
    for (StructField member : declared.getAllStructFieldRefs()) {
      members.add(
          new FieldEmitter(
              member.getFieldName(),
              member.getFieldObjectInspector(),
              source,
              members.size(),
              FieldEmitter.Nulls.LEFT_OUT));
    }
    FieldEmitter[] all = members.toArray(new FieldEmitter[0]);
    return (value, sink) -> FieldEmitter.emitAll(all, value, sink.putMap());
  }
}
