package io.hiveojai.cli.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure that is shown as it is. Any other while a file is read is blamed on that file. */
public final class ImportException extends IOException {
  private static final long serialVersionUID = 1;

  public ImportException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
