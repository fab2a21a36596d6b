package io.hiveojai.store.read;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.MapSink;
import java.io.Closeable;
import java.io.IOException;

/** Reads documents one at a time. */
public interface DocumentCursor extends DocumentSource<RuntimeException>, Closeable {
  /** Moves to the next document; returns false after the last. */
  boolean next() throws IOException;

  /** Pushes the current document's fields, and ends the sink. {@code _id} is one, if projected. */
  @Override
  void push(MapSink sink);

  /** A copy of the current document's id. This may be slow unless the id is projected. */
  byte[] id() throws IOException;
}
