package io.hiveojai.store.commit;

import java.io.IOException;
import java.util.List;

/**
 * A commit failed and was undone, except in some documents. Other programs had already built on
 * what it wrote to those, and undoing it there would have erased their writes.
 */
public final class PartialCommitException extends IOException {
  private static final long serialVersionUID = 1;

  private final transient List<byte[]> keptIds;

  public PartialCommitException(String message, List<byte[]> keptIds) {
    super(message);
    this.keptIds = keptIds;
  }

  /** The ids of the documents in which the commit took effect. It changed no others. */
  public List<byte[]> keptIds() {
    return keptIds;
  }
}
