package io.hiveojai.store.files.fs;

import com.google.common.base.Throwables;
import io.hiveojai.function.IOSupplier;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.paimon.fs.Path;

/** A file of a table is missing, or does not hold what was written to it. */
public final class DamagedFileException extends IOException {
  private static final long serialVersionUID = 1;

  public final Path file;

  /** {@code finding} follows the file's name in a sentence, as "is missing" does. */
  public DamagedFileException(Path file, String finding) {
    super("the file " + file + " " + finding + ".");
    this.file = file;
  }

  public static DamagedFileException damaged(Path file, String reason) {
    return new DamagedFileException(file, "is damaged: " + reason);
  }

  /**
   * Turns a failure to read the file into an exception that names it. The file system's own
   * failures are {@link UnreadableFileException}s already, so any other arose from decoding the
   * file, and counts as damage.
   */
  public static IOException from(Path file, Exception failure) {
    OutOfMemory.rethrowFrom(failure);
    Throwable root = Throwables.getRootCause(failure);
    if (root instanceof DamagedFileException || root instanceof UnreadableFileException) {
      return (IOException) root;
    }
    DamagedFileException damage =
        root instanceof FileNotFoundException
            ? new DamagedFileException(file, "is missing")
            : damaged(file, "it cannot be decoded (" + root + ")");
    // It is not set as the cause, because Hive's clients show only the innermost cause.
    damage.addSuppressed(failure);
    return damage;
  }

  /** Runs a job that reads the file, and names the file if it fails. */
  public static <T> T reading(Path file, IOSupplier<T> job) throws IOException {
    try {
      return job.get();
    } catch (IOException | RuntimeException e) {
      throw from(file, e);
    }
  }
}
