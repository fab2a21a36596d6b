package io.hiveojai.store.files.fs;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.paimon.fs.Path;

/**
 * The file system refused to read a file, as when access is denied or a server is down. The file
 * may well be intact, so a repair must not act on this.
 */
public final class UnreadableFileException extends IOException {
  private static final long serialVersionUID = 1;

  private UnreadableFileException(Path file, IOException failure) {
    super("the file " + file + " cannot be read: " + failure);
    addSuppressed(failure);
  }

  /** Tells damage from other failures. A FileNotFoundException is kept, as Paimon expects it. */
  public static IOException from(Path file, IOException failure) {
    if (failure instanceof FileNotFoundException) {
      return failure;
    } else if (failure instanceof EOFException) {
      return DamagedFileException.damaged(file, "it is cut short");
    } else if (failure instanceof ChecksumException) {
      return DamagedFileException.damaged(file, "it does not match the file system's checksum");
    }
    return new UnreadableFileException(file, failure);
  }
}
