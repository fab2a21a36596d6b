package io.hiveojai.store.files.fs;

import com.google.common.base.Throwables;

/** Paimon wraps errors in ordinary exceptions, which a caller would log or retry. */
public final class OutOfMemory {
  private OutOfMemory() {}

  /** Throws the {@link OutOfMemoryError} that caused the failure, if one did. */
  public static void rethrowFrom(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      Throwables.throwIfInstanceOf(cause, OutOfMemoryError.class);
    }
  }
}
