package io.hiveojai.cli.hive;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A statement failed. The message is one line, fit to show. */
public final class StatementException extends IOException {
  private static final long serialVersionUID = 1L;

  StatementException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
