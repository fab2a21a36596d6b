package io.hiveojai.store.server;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads and swaps the row or document with a table's {@link CommitState} and {@link CommitIntent}.
 */
public interface CommitStateStore {
  /** Fails if the table has been dropped. */
  CommitState read() throws IOException;

  /**
   * Atomically replaces the state, and the intent if one is given. Returns false if the stored
   * state is not the expected one.
   */
  boolean swap(CommitState expected, CommitState next, byte @Nullable [] intent) throws IOException;

  byte[] readIntent() throws IOException;
}
