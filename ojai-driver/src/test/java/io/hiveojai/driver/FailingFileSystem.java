package io.hiveojai.driver;

import io.hiveojai.function.IOSupplier;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Local disk with HDFS's rename, which fails at a chosen change. */
public final class FailingFileSystem extends RawLocalFileSystem {
  /** One that the file store writes to, and that has no file system on this class path. */
  static final String SCHEME = "maprfs";

  private static Fault fault = Fault.OUTAGE_BEFORE;
  private static int stepsLeft = -1;
  private static boolean down;

  /** An outage also fails every later call, reads too, until {@link #heal}. */
  enum Fault {
    OUTAGE_BEFORE,
    OUTAGE_AFTER,
    ONCE_BEFORE,
    ONCE_AFTER
  }

  /** Fails the change with this number, from 0, before or after it takes effect. */
  static synchronized void failAt(int step, Fault how) {
    stepsLeft = step;
    fault = how;
  }

  /** Returns whether the failure happened. */
  static synchronized boolean heal() {
    boolean happened = stepsLeft < 0;
    stepsLeft = -1;
    down = false;
    return happened;
  }

  private static synchronized <T> T change(IOSupplier<T> step) throws IOException {
    requireUp();
    if (stepsLeft < 0 || stepsLeft-- > 0) {
      return step.get();
    }
    if ((fault == Fault.OUTAGE_AFTER || fault == Fault.ONCE_AFTER)
        && step.get() instanceof OutputStream opened) {
      opened.close();
    }
    down = fault == Fault.OUTAGE_BEFORE || fault == Fault.OUTAGE_AFTER;
    throw new IOException("The test broke the file system.");
  }

  private static synchronized void requireUp() throws IOException {
    if (down) {
      throw new IOException("The test broke the file system.");
    }
  }

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress,
      Options.ChecksumOpt checksums)
      throws IOException {
    OutputStream file = change(() -> Files.newOutputStream(pathToFile(path).toPath()));
    return new FSDataOutputStream(
        new FilterOutputStream(new BufferedOutputStream(file)) {
          private boolean closed;

          @Override
          public void close() throws IOException {
            if (!closed) {
              closed = true;
              try (file) {
                change(
                    () -> {
                      out.flush();
                      return file;
                    });
              }
            }
          }
        },
        null);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return change(() -> !pathToFile(to).exists() && pathToFile(from).renameTo(pathToFile(to)));
  }

  @Override
  @SuppressWarnings("deprecation") // Paimon replaces a file with this.
  public void rename(Path from, Path to, Options.Rename... options) throws IOException {
    change(
        () ->
            Files.move(
                pathToFile(from).toPath(),
                pathToFile(to).toPath(),
                StandardCopyOption.ATOMIC_MOVE));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return change(() -> super.delete(path, recursive));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return change(() -> Files.createDirectories(pathToFile(path).toPath()) != null);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    requireUp();
    return super.open(path, bufferSize);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    requireUp();
    return pathToFile(path).exists();
  }

  /** Hadoop's own would start a process to learn the permissions. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    if (!exists(path)) {
      throw new FileNotFoundException(path.toString());
    }
    File file = pathToFile(path);
    return new FileStatus(
        file.length(), file.isDirectory(), 1, 1 << 20, file.lastModified(), makeQualified(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    requireUp();
    return super.listStatus(path);
  }
}
