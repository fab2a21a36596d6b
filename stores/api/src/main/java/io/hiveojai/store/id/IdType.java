package io.hiveojai.store.id;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Excerpt;

/** The type of all ids in one table. Either way, ids are ordered as unsigned bytes. */
public enum IdType {
  STRING,
  BINARY;

  /** The id as an error message shows it. */
  public String show(byte[] id, int offset, int length) {
    return this == STRING ? Excerpt.quoted(id, offset, length) : Excerpt.hex(id, offset, length);
  }

  /** Gives a document's sink the id, if it wants it. */
  public void pushField(byte[] id, int offset, int length, MapSink document) {
    ValueSink sink = document.field(FieldNames.ID);
    if (sink != null) {
      push(id, offset, length, sink);
    }
  }

  public void push(byte[] id, int offset, int length, ValueSink sink) {
    if (this == STRING) {
      sink.putString(id, offset, length);
    } else {
      sink.putBinary(id, offset, length);
    }
  }
}
