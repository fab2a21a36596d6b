package io.hiveojai.store.files;

import java.io.IOException;

/**
 * A failure whose message is ready for the user: it says what cannot be done, to which table, and
 * why. {@link TableFiles#failure} puts those words before any other failure's message.
 */
class FileTableException extends IOException {
  private static final long serialVersionUID = 1;

  FileTableException(String message) {
    super(message);
  }

  FileTableException(String message, Exception cause) {
    super(message, cause);
  }

  /** Hive copies this into the errors that users see, where our class name would not help. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return IOException.class.getName() + ": " + getMessage();
  }
}
