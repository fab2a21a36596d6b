package io.hiveojai.cli.input;

import org.jspecify.annotations.Nullable;

/** Why one record cannot become a document. The catcher knows where the record is. */
public final class BadRecordException extends Exception {
  private static final long serialVersionUID = 1;

  public BadRecordException(@Nullable String cause) {
    // No stack trace: a dirty file can hold millions of these.
    super(cause, null, false, false);
  }
}
