package io.hiveojai.mapping.write;

import io.hiveojai.document.ValueSink;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Emits one column of a row, or one member of a struct. */
final class MemberEmitter extends FieldEmitter {
  private final StructObjectInspector source;
  private final StructField member;
  private final Emitter emitter;

  MemberEmitter(
      Object step, Nulls nulls, StructObjectInspector source, StructField member, Emitter emitter) {
    super(step, nulls);
    this.source = source;
    this.member = member;
    this.emitter = emitter;
  }

  @Override
  @Nullable Object valueIn(Object struct) {
    return source.getStructFieldData(struct, member);
  }

  @Override
  void emit(Object value, ValueSink sink) {
    emitter.emit(value, sink);
  }
}
