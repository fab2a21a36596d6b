package io.hiveojai.store;

import java.io.IOException;

/** The server has the table, but does not serve it. A drop that is killed can leave it so. */
public final class TableDisabledException extends IOException {
  private static final long serialVersionUID = 1;

  public TableDisabledException(IOException refusal) {
    super(refusal.getMessage());
  }
}
