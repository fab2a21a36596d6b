package io.hiveojai.mapping.write;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.mapping.table.Dialect;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Picks the emitter of each Hive type. */
public final class Emitters {
  private Emitters() {}

  /**
   * Struct members are named as in the table's declared type. The values are read through the
   * source's inspector, whose members Hive may name differently.
   */
  public static Emitter of(ObjectInspector declared, ObjectInspector source, Dialect dialect) {
    switch (source.getCategory()) {
      case LIST:
        return array((ListObjectInspector) declared, (ListObjectInspector) source, dialect);
      case MAP:
        return new MapEmitter((MapObjectInspector) declared, (MapObjectInspector) source, dialect);
      case STRUCT:
        return struct((StructObjectInspector) declared, (StructObjectInspector) source, dialect);
      default:
        return ScalarEmitters.of((PrimitiveObjectInspector) source, dialect);
    }
  }

  private static Emitter array(
      ListObjectInspector declared, ListObjectInspector source, Dialect dialect) {
    Emitter element =
        of(
            declared.getListElementObjectInspector(),
            source.getListElementObjectInspector(),
            dialect);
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

  private static Emitter struct(
      StructObjectInspector declared, StructObjectInspector source, Dialect dialect) {
    FieldEmitter[] members = new FieldEmitter[declared.getAllStructFieldRefs().size()];
    for (int i = 0; i < members.length; i++) {
      StructField named = declared.getAllStructFieldRefs().get(i);
      StructField given = source.getAllStructFieldRefs().get(i);
      members[i] =
          new MemberEmitter(
              dialect.keyToWrite(named.getFieldName(), declared),
              dialect.writesNulls() ? FieldEmitter.Nulls.EXPLICIT : FieldEmitter.Nulls.LEFT_OUT,
              source,
              given,
              of(named.getFieldObjectInspector(), given.getFieldObjectInspector(), dialect));
    }
    return (value, sink) -> {
      MapSink fields = sink.putMap();
      FieldEmitter.emitAll(members, value, fields);
      fields.end();
    };
  }
}
