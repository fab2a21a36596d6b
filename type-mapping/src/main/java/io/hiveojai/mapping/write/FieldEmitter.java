package io.hiveojai.mapping.write;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Emits one column of a row, or one member of a struct, as a field. */
final class FieldEmitter {
  enum Nulls {
    LEFT_OUT,
    EXPLICIT
  }

  private final String key;
  private final StructObjectInspector source;
  private final StructField member;
  private final Emitter emitter;
  private final Nulls nulls;

  FieldEmitter(
      String key, ObjectInspector declared, StructObjectInspector source, int index, Nulls nulls) {
    this.key = key;
    this.source = source;
    this.nulls = nulls;
    member = source.getAllStructFieldRefs().get(index);
    emitter = Emitters.of(declared, member.getFieldObjectInspector());
  }

  static void emitAll(FieldEmitter[] fields, Object struct, MapSink sink) {
    for (FieldEmitter field : fields) {
      Object value = field.valueIn(struct);
      if (value != null || field.nulls == Nulls.EXPLICIT) {
        field.emit(value, sink.field(field.key));
      }
    }
    sink.end();
  }

  @Nullable Object valueIn(Object struct) {
    return source.getStructFieldData(struct, member);
  }

  void emit(@Nullable Object value, @Nullable ValueSink sink) {
    if (sink != null) {
      try {
        emitter.emitNullable(value, sink);
      } catch (UnwritableException e) {
        throw e.under("." + key);
      }
    }
  }
}
