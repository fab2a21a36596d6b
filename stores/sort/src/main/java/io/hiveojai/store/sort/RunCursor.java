package io.hiveojai.store.sort;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a run, which is a sequence of records in ascending order of key, with no key twice. */
interface RunCursor extends Closeable {
  /** The next record, valid until the next call. Null after the last. */
  @Nullable SortRecord next() throws IOException;

  @Override
  default void close() throws IOException {}
}
