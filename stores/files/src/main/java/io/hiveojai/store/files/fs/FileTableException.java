package io.hiveojai.store.files.fs;

import java.io.IOException;

/**
 * A failure whose message is ready for the user: it says what cannot be done, to which table, and
 * why. {@code FileTable.failure} adds those words to the message of any other failure.
 */
public class FileTableException extends IOException {
  private static final long serialVersionUID = 1;

  public FileTableException(String message) {
    super(message);
  }

  public FileTableException(String message, Exception cause) {
    super(message, cause);
  }

  /** Hive copies this into the errors that users see, where our class name would not help. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return IOException.class.getName() + ": " + getMessage();
  }
}
