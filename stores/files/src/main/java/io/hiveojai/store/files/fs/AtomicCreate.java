package io.hiveojai.store.files.fs;

import java.io.IOException;
import org.apache.paimon.fs.Path;

/** The one step by which anything is decided in a store: create a small file unless it exists. */
public interface AtomicCreate {
  /**
   * Returns whether the file now has this content, which should be unique to the caller. No reader
   * ever sees a part of it.
   *
   * @throws OutcomeUnknownException if the file may have been created, or may yet be
   * @throws IOException of any other kind only if this call has not created it, and never will
   */
  boolean createIfAbsent(Path file, byte[] content) throws IOException;

  /** The file system failed, and could not be asked afterwards what had become of the file. */
  final class OutcomeUnknownException extends IOException {
    private static final long serialVersionUID = 1;

    public OutcomeUnknownException(Exception cause) {
      super(cause.getMessage(), cause);
    }
  }
}
