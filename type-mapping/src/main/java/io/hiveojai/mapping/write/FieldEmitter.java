package io.hiveojai.mapping.write;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.Utf8MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.table.FieldPath;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Emits one field or element of a document, which it takes from a Hive row or struct. */
abstract class FieldEmitter {
  enum Nulls {
    LEFT_OUT,
    EXPLICIT
  }

  /** A String key or an Integer index. */
  final Object step;

  private final byte[] utf8;
  private final Nulls nulls;

  FieldEmitter(Object step, Nulls nulls) {
    this.step = step;
    this.nulls = nulls;
    utf8 = step.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** Null if there is nothing to write. */
  abstract @Nullable Object valueIn(Object struct);

  abstract void emit(Object value, ValueSink sink);

  /** Emits the fields, without ending the sink. */
  static void emitAll(FieldEmitter[] fields, Object struct, MapSink sink) {
    boolean takesUtf8 = sink instanceof Utf8MapSink;
    for (FieldEmitter field : fields) {
      Object value = field.valueIn(struct);
      if (value != null || field.nulls == Nulls.EXPLICIT) {
        field.emitNullable(
            value,
            takesUtf8
                ? sink.field(field.utf8, 0, field.utf8.length)
                : sink.field((String) field.step));
      }
    }
  }

  final boolean isLeftOutOf(Object struct) {
    return nulls == Nulls.LEFT_OUT && valueIn(struct) == null;
  }

  final void emitNullable(@Nullable Object value, @Nullable ValueSink sink) {
    if (sink == null) {
      return;
    }
    try {
      if (value == null) {
        sink.putNull();
      } else {
        emit(value, sink);
      }
    } catch (UnwritableException e) {
      throw e.under(FieldPath.spell(step));
    }
  }
}
