package io.hiveojai.store;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.MapSink;
import java.io.Closeable;
import java.io.IOException;

/** A cursor over the documents of one split. */
public interface DocumentReader extends DocumentSource<RuntimeException>, Closeable {
  /** Moves to the next document; returns false after the last. */
  boolean next() throws IOException;

  /** Pushes the current document's fields, {@code _id} among them, and ends the sink. */
  @Override
  void push(MapSink sink);

  /** A copy of the current document's id. */
  byte[] id();

  /** How many of the split's documents may be held in memory at once; at least 1. */
  int batchRows();

  /** How much of the split has been read, from 0 to 1. */
  float progress();
}
