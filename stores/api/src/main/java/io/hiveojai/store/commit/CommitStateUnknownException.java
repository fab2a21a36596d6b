package io.hiveojai.store.commit;

import java.io.IOException;

/**
 * A commit failed in a way that leaves open whether it took effect. Committing the same parts under
 * the same {@link io.hiveojai.store.write.WriteId} again is safe, and applies them exactly once.
 * Staging the changes again under a new id is not safe, and neither is discarding the write before
 * that retry.
 */
public final class CommitStateUnknownException extends IOException {
  private static final long serialVersionUID = 1;

  /** The failure is kept as suppressed, because Hive's clients show only the innermost cause. */
  public CommitStateUnknownException(String message, Exception failure) {
    super(message);
    addSuppressed(failure);
  }
}
