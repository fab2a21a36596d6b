package io.hiveojai.store.server;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a store keeps a table's head and its intent. */
public interface Register {
  /** Fails if the table has been dropped. */
  Head read() throws IOException;

  /** Replaces the head, and any given intent with it, unless it is no longer the expected one. */
  boolean swap(Head expected, Head next, byte @Nullable [] intent) throws IOException;

  byte[] readIntent() throws IOException;
}
