package io.hiveojai.cli.datadir;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** The folder given as {@code --data}, held by this process alone until it is closed. */
public final class DataDirectory implements AutoCloseable {
  /** The name is unusual because the folder is emptied, and --data may hold the user's files. */
  private static final String SCRATCH = ".hive-ojai-scratch";

  private final Path root;
  private final FileChannel lock;
  private final Path scratch;

  private DataDirectory(Path root, FileChannel lock, Path scratch) {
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
      return new DataDirectory(root, lock, createScratch(root.resolve(SCRATCH)));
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

  /** Also deletes what a killed run left in the folder. Returns the folder, or a link to it. */
  private static Path createScratch(Path folder) throws IOException {
    delete(folder.toFile());
    // Hive writes its jobs' settings there, which may hold a cluster's keys.
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    if (folder.toString().matches("[\\w/.-]+")) {
      return folder;
    }
    // Hive and Tez turn scratch paths into URIs and back without decoding them, and would work in
    // "my%20data" beside "my data".
    Path link = Path.of(System.getProperty("java.io.tmpdir"), "hive-ojai-" + UUID.randomUUID());
    return Files.createSymbolicLink(link, folder);
  }

  /** Follows no links, and ignores failures, as Hive's threads may be deleting the same files. */
  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }

  public Path history() {
    return root.resolve("history");
  }

  /** Deletes the temporary files, for a process that is about to halt without closing this. */
  public void discardScratch() {
    delete(scratch.toFile());
    delete(root.resolve(SCRATCH).toFile());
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

  /** The folder for all temporary files of this run. */
  public Path scratch() {
    return scratch;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      discardScratch();
    }
  }
}
