package io.hiveojai.store.commit;

import java.io.IOException;

/** A write was not committed because another changed what it had read. It can be made again. */
public final class ConflictException extends IOException {
  private static final long serialVersionUID = 1;

  public ConflictException(String message) {
    super(message);
  }

  /** The end of a message. {@code what} is, for example, {@code the document "a"}. */
  public static String reason(String what) {
    return "another write changed "
        + what
        + " while this one ran. This one was not committed; run it again.";
  }
}
