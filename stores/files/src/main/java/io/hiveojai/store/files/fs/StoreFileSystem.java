package io.hiveojai.store.files.fs;

import com.google.common.primitives.Longs;
import io.hiveojai.function.IORunnable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.hadoop.HadoopFileIO;
import org.apache.paimon.options.Options;

/** A store's root folder, and what its file system offers to make a commit atomic. */
public final class StoreFileSystem {
  private static final String LOCAL = "file";

  /** File systems whose rename is atomic and fails if the target exists. */
  private static final List<String> ATOMIC_RENAME =
      Arrays.asList("hdfs", "viewfs", "webhdfs", "swebhdfs", "maprfs");

  private final Path root;
  private final FileIO rawIo;
  private final FileIO io;

  public StoreFileSystem(Path root, FileIO rawIo) {
    this.root = root;
    this.rawIo = rawIo;
    io = new ChecksumFileIO(rawIo);
  }

  public static StoreFileSystem of(org.apache.hadoop.fs.Path qualified, Configuration conf)
      throws IOException {
    Path root = new Path(qualified.toUri());
    if (LOCAL.equals(root.toUri().getScheme())) {
      // Hadoop's local file system would write a .crc beside each file, and fork to set modes.
      return new StoreFileSystem(root, SyncingFileIO.durable());
    }
    HadoopFileIO io = new HadoopFileIO(root);
    io.configure(CatalogContext.create(new Options(), conf));
    // Get the file system now, as the calling user. Paimon would get it later, perhaps on a pool's
    // thread that runs as another user.
    io.setFileSystem(new InheritedPermissions(qualified.getFileSystem(conf)));
    return new StoreFileSystem(root, io);
  }

  public Path root() {
    return root;
  }

  /** Adds and checks the checksums of metadata files. */
  public FileIO io() {
    return io;
  }

  /** The file system as it is, without checksums. */
  public FileIO rawIo() {
    return rawIo;
  }

  /** Makes a folder's entries survive a loss of power. HDFS has done so before a call returns. */
  public void sync(Path folder) throws IOException {
    if (rawIo instanceof SyncingFileIO) {
      ((SyncingFileIO) rawIo).sync(folder);
    }
  }

  public long lengthOf(Path file) throws IOException {
    try {
      return io.getFileSize(file);
    } catch (IOException e) {
      throw UnreadableFileException.from(file, e);
    }
  }

  /** The numbers that follow one of the prefixes in the names of a folder's files. */
  public NavigableSet<Long> listNumbers(Path folder, String... prefixes) throws IOException {
    NavigableSet<Long> numbers = new TreeSet<>();
    for (FileStatus file : list(folder)) {
      String name = file.getPath().getName();
      for (String prefix : prefixes) {
        Long number =
            name.startsWith(prefix) ? Longs.tryParse(name.substring(prefix.length())) : null;
        if (number != null) {
          numbers.add(number);
        }
      }
    }
    return numbers;
  }

  /** Empty if there is no such folder. */
  public List<FileStatus> list(Path folder) throws IOException {
    try {
      return Arrays.asList(io.listStatus(folder));
    } catch (FileNotFoundException e) {
      return Collections.emptyList();
    }
  }

  public boolean isWritable() {
    return isLocal() || ATOMIC_RENAME.contains(root.toUri().getScheme());
  }

  public void requireWritable() throws IOException {
    if (!isWritable()) {
      throw new IOException(
          "Cannot write to the store "
              + root
              + ": its file system has no atomic rename, so concurrent commits could be lost."
              + " Keep the store on HDFS or a local disk; a copy here can be read.");
    }
  }

  /**
   * Runs a step that adds a schema or a snapshot to the table in the folder. A local rename
   * replaces its target silently, so there the step holds a lock against other processes.
   */
  public void exclusively(Path folder, IORunnable step) throws IOException {
    if (!isLocal()) {
      step.run();
      return;
    }
    java.nio.file.Path file = Paths.get(folder.toUri().getPath(), "commit.lock");
    // A file lock belongs to the whole JVM, in which each Hive session has its own copy of this
    // class. An interned string is the one monitor that they all share.
    synchronized (("hive-ojai " + folder.getName()).intern()) {
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        step.run();
      }
    }
  }

  private boolean isLocal() {
    return LOCAL.equals(root.toUri().getScheme());
  }
}
