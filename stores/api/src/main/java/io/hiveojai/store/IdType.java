package io.hiveojai.store;

import io.hiveojai.document.Excerpt;
import io.hiveojai.document.ValueSink;

/** The type of all ids in one table. Either way, ids are ordered as unsigned bytes. */
public enum IdType {
  STRING,
  BINARY;

  /** The id as an error message shows it. */
  public String show(byte[] id, int offset, int length) {
    return this == STRING ? Excerpt.quoted(id, offset, length) : Excerpt.hex(id, offset, length);
  }

  public void push(byte[] id, int offset, int length, ValueSink sink) {
    if (this == STRING) {
      sink.putString(id, offset, length);
    } else {
      sink.putBinary(id, offset, length);
    }
  }
}
