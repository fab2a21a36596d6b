package io.hiveojai.store.files.fs;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.PositionOutputStreamWrapper;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.local.LocalFileIO;

/**
 * A FileIO for local disk that syncs each change before it returns. So after a loss of power, a
 * snapshot exists only if all the files that it names do.
 *
 * <p>It does not sync what may be lost without harm: the names of staged and temporary files,
 * snapshot pins, and the deletion of files that no snapshot needs.
 */
public final class SyncingFileIO extends LocalFileIO {
  private static final long serialVersionUID = 1;

  private static final Pattern TRANSIENT =
      Pattern.compile("/" + TableFolder.RESERVED + "[^/]+/(staging|reading|compacting)(/|$)");

  private final Sync sync;

  /** Forces a file's content, or a folder's entries, to the disk. */
  interface Sync extends Serializable {
    void force(File file) throws IOException;
  }

  SyncingFileIO(Sync sync) {
    this.sync = sync;
  }

  static SyncingFileIO durable() {
    return new SyncingFileIO(SyncingFileIO::fsync);
  }

  /** For files that are of no use after their process has ended. */
  public static SyncingFileIO temporary() {
    return new SyncingFileIO(file -> {});
  }

  private static void fsync(File file) throws IOException {
    try (FileChannel channel = FileChannel.open(file.toPath(), StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /** Makes a folder's entries survive a loss of power. A server has done so before it replies. */
  static void syncIfLocal(FileIO io, Path folder) throws IOException {
    if (io instanceof SyncingFileIO) {
      ((SyncingFileIO) io).sync(folder);
    }
  }

  void sync(Path folder) throws IOException {
    sync.force(toFile(folder));
  }

  /**
   * Java throws FileNotFoundException when access is denied too. That would count as damage, so
   * this opens the file again with NIO, which throws an exception for the real reason.
   */
  @Override
  public SeekableInputStream newInputStream(Path path) throws IOException {
    try {
      return super.newInputStream(path);
    } catch (FileNotFoundException e) {
      try {
        Files.newByteChannel(toFile(path).toPath()).close();
      } catch (NoSuchFileException absent) {
        throw e;
      }
      // The file has appeared meanwhile.
      return super.newInputStream(path);
    }
  }

  @Override
  public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
    boolean nameMatters = !isTransient(path) && !path.getName().endsWith(".tmp") && !exists(path);
    return new PositionOutputStreamWrapper(super.newOutputStream(path, overwrite)) {
      private boolean closed;

      @Override
      public void close() throws IOException {
        if (closed) {
          return;
        }
        closed = true;
        boolean hasContent;
        try (PositionOutputStream file = out) {
          hasContent = file.getPos() > 0;
        }
        if (hasContent || nameMatters) {
          sync(path);
        }
        if (nameMatters) {
          sync(path.getParent());
        }
      }
    };
  }

  @Override
  public boolean mkdirs(Path folder) throws IOException {
    List<Path> missing = new ArrayList<>();
    for (Path step = folder; step != null && !exists(step); step = step.getParent()) {
      missing.add(step);
    }
    if (!super.mkdirs(folder)) {
      return false;
    }
    for (Path made : missing) {
      if (!isTransient(made)) {
        sync(made.getParent());
      }
    }
    return true;
  }

  /** Staged files move many at a time, so the commit syncs their new folder once, afterwards. */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (isTransient(from)) {
      return super.rename(from, to);
    }
    mkdirs(to.getParent());
    if (!super.rename(from, to)) {
      return false;
    }
    sync(to.getParent());
    if (!from.getParent().equals(to.getParent())) {
      syncIfPresent(from.getParent());
    }
    return true;
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    boolean deleted = super.delete(path, recursive);
    if (deleted && path.getName().startsWith(TableFolder.RESERVED)) {
      syncIfPresent(path.getParent());
    }
    return deleted;
  }

  /** Another process may delete a folder as soon as it is empty. */
  private void syncIfPresent(Path folder) throws IOException {
    try {
      sync(folder);
    } catch (NoSuchFileException deleted) {
      syncIfPresent(folder.getParent());
    }
  }

  private static boolean isTransient(Path path) {
    return TRANSIENT.matcher(path.toUri().getPath()).find();
  }
}
