package io.hiveojai.mapping.write;

import io.hiveojai.mapping.table.Column;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Hive passes a row's inspector with every row. This keeps the emitter of the last one. */
public final class RowEmitters {
  private final List<Column> columns;
  private final Predicate<Column> isField;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowEmitter emitter;

  /** The emitters write the columns that {@code isField} accepts. */
  public RowEmitters(List<Column> columns, Predicate<Column> isField) {
    this.columns = columns;
    this.isField = isField;
  }

  public RowEmitter of(ObjectInspector source) {
    if (emitter == null || source != inspector) {
      inspector = source;
      emitter = new RowEmitter(columns, (StructObjectInspector) source, isField);
    }
    return emitter;
  }
}
