package io.hiveojai.cli.datadir;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder given as {@code --data}, held by this process alone until it is closed. */
public final class DataDirectory implements AutoCloseable {
  private final Path root;
  private final FileChannel lock;
  private final ScratchFolder scratch;

  private DataDirectory(Path root, FileChannel lock, ScratchFolder scratch) {
    this.root = root;
    this.lock = lock;
    this.scratch = scratch;
  }

  public static DataDirectory lock(Path directory) throws IOException {
    Path root = directory.toAbsolutePath().normalize();
    FileChannel lock = openLockFile(root);
    try {
      if (lock.tryLock() == null) {
        throw new IOException(
            "Cannot open the metastore in "
                + root
                + ": another hive-ojai process is using it. Wait for it to end, or give another"
                + " --data directory.");
      }
      // The name is unusual because the folder is emptied, and --data may hold the user's files.
      return new DataDirectory(
          root, lock, ScratchFolder.create(root.resolve(".hive-ojai-scratch")));
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  private static FileChannel openLockFile(Path root) throws IOException {
    try {
      Files.createDirectories(root.resolve("logs"));
      return FileChannel.open(root.resolve("metastore.lock"), CREATE, WRITE);
    } catch (FileSystemException e) {
      throw new IOException("Cannot use " + root + " for --data: it is not a writable folder.", e);
    }
  }

  public Path history() {
    return root.resolve("history");
  }

  /** Deletes the temporary files, for a process that is about to halt without closing this. */
  public void discardScratch() {
    scratch.close();
  }

  public Path root() {
    return root;
  }

  public Path warehouse() {
    return root.resolve("warehouse");
  }

  public Path logs() {
    return root.resolve("logs");
  }

  public Path scratch() {
    return scratch.path();
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      scratch.close();
    }
  }
}
