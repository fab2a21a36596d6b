package io.hiveojai.document.vector;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import org.jspecify.annotations.Nullable;

/** Arrays, or maps whose keys are data. The entries of all of them are in one vector. */
public final class ListVector implements ValueVector {
  /** Where each one's entries start in {@link #content} and {@link #keys}. */
  public int[] starts = {};

  public int[] lengths = {};
  public final UnionVector content;

  /** Null for arrays. */
  public final @Nullable ScalarVector keys;

  public ListVector(UnionVector content, @Nullable ScalarVector keys) {
    this.content = content;
    this.keys = keys;
  }

  /** Makes room for this many arrays or maps, and forgets the old ones. */
  public void reserve(int count) {
    if (starts.length < count) {
      starts = new int[Math.max(count, starts.length + starts.length / 2)];
      lengths = new int[starts.length];
    }
  }

  @Override
  public void push(int index, ValueSink sink) {
    int end = starts[index] + lengths[index];
    if (keys == null) {
      ArraySink elements = sink.putArray();
      for (int i = starts[index]; i < end; i++) {
        content.push(i, elements.element());
      }
      elements.end();
      return;
    }
    MapSink fields = sink.putMap();
    ScalarVector names = keys.entries();
    for (int i = starts[index]; i < end; i++) {
      int name = keys.entryOf(i);
      ValueSink value = fields.field(names.bytes, names.offsets[name], names.length(name));
      if (value != null) {
        content.push(i, value);
      }
    }
    fields.end();
  }
}
