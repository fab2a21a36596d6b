package io.hiveojai.store;

import java.io.IOException;

/** A commit was cut short after the point from which it takes effect. It must not be made again. */
public final class UnfinishedCommitException extends IOException {
  private static final long serialVersionUID = 1;

  /** The failure is no cause, as Hive's clients show only the innermost. */
  public UnfinishedCommitException(String message, Exception failure) {
    super(message);
    addSuppressed(failure);
  }
}
