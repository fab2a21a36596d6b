package io.hiveojai.store.commit;

import java.io.IOException;

/**
 * A commit was interrupted after its commit point. The next user of the table completes it, so the
 * caller must not make the write again.
 */
public final class UnfinishedCommitException extends IOException {
  private static final long serialVersionUID = 1;

  /** The failure is kept as suppressed, because Hive's clients show only the innermost cause. */
  public UnfinishedCommitException(String message, Exception failure) {
    super(message);
    addSuppressed(failure);
  }
}
