package io.hiveojai.document.vector;

import io.hiveojai.document.ValueSink;

/** Values that all have one type. None is null: a {@link UnionVector} records the nulls. */
public interface ValueVector {
  void push(int index, ValueSink sink);
}
