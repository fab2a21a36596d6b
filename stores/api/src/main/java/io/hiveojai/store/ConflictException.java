package io.hiveojai.store;

import java.io.IOException;

/** A write was not committed because another changed what it had read. It can be made again. */
public final class ConflictException extends IOException {
  private static final long serialVersionUID = 1;

  public ConflictException(String message) {
    super(message);
  }

  /** {@code what} is, say, {@code the document "a"}. */
  public static ConflictException over(String what, PresentTable table) {
    return new ConflictException(String.valueOf(table.refusal("write", reason(what)).getMessage()));
  }

  public static String reason(String what) {
    return "another write changed "
        + what
        + " while this one ran. This one was not committed; run it again.";
  }
}
