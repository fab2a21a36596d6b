package io.hiveojai.mapping.write;

import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableMapping;
import java.util.function.Predicate;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Hive passes a row's inspector with every row. This keeps the emitter of the last one. */
public final class RowEmitters {
  private final TableMapping mapping;
  private final Predicate<Column> isField;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowEmitter emitter;

  /** The emitters write the columns that {@code isField} accepts. */
  public RowEmitters(TableMapping mapping, Predicate<Column> isField) {
    this.mapping = mapping;
    this.isField = isField;
  }

  public RowEmitter of(ObjectInspector source) throws DefinitionException {
    if (emitter == null || source != inspector) {
      mapping.requireWritable();
      inspector = source;
      emitter = new RowEmitter(mapping, (StructObjectInspector) source, isField);
    }
    return emitter;
  }
}
