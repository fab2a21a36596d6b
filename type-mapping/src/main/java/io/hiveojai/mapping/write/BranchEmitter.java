package io.hiveojai.mapping.write;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits a document from a row's columns. For a column with a path such as {@code ship.zone}, a
 * further instance emits the map {@code ship}.
 */
final class BranchEmitter extends FieldEmitter {
  final FieldEmitter[] children;

  private final List<Object> path;
  private final @Nullable RestEmitter rest;

  /** The children are all keys, or all indexes in ascending order. */
  BranchEmitter(List<Object> path, List<FieldEmitter> children, @Nullable RestEmitter rest) {
    super(path.isEmpty() ? "" : path.get(path.size() - 1), Nulls.LEFT_OUT);
    this.path = path;
    this.children = children.toArray(new FieldEmitter[0]);
    this.rest = rest;
  }

  /** The row itself, unless all columns under this branch are NULL. */
  @Override
  @Nullable Object valueIn(Object row) {
    for (FieldEmitter child : children) {
      if (child.valueIn(row) != null) {
        return row;
      }
    }
    return null;
  }

  @Override
  void emit(Object row, ValueSink sink) {
    if (isArray()) {
      emitElements(row, sink.putArray());
    } else {
      emitFields(row, sink.putMap());
    }
  }

  boolean isArray() {
    return children.length > 0 && children[0].step instanceof Integer;
  }

  void emitFields(Object row, MapSink sink) {
    emitAll(children, row, sink);
    if (rest != null) {
      rest.emit(row, path, this, sink);
    }
    sink.end();
  }

  private void emitElements(Object row, ArraySink sink) {
    int written = 0;
    for (FieldEmitter child : children) {
      Object value = child.valueIn(row);
      if (value != null) {
        for (; written < (Integer) child.step; written++) {
          sink.element().putNull();
        }
        child.emitNullable(value, sink.element());
        written++;
      }
    }
    sink.end();
  }
}
