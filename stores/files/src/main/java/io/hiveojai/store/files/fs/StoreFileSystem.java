package io.hiveojai.store.files.fs;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Longs;
import io.hiveojai.function.IORunnable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.hadoop.HadoopFileIO;
import org.apache.paimon.options.Options;

/**
 * A store's root folder, and what its file system offers to make a commit atomic. This class serves
 * local disk and HDFS, where a request is cheap, so it remembers nothing.
 */
public class StoreFileSystem {
  private static final String LOCAL = "file";

  /** File systems whose rename is atomic and fails if the target exists. */
  private static final List<String> ATOMIC_RENAME =
      Arrays.asList("hdfs", "webhdfs", "swebhdfs", "maprfs");

  private final Path root;
  private final FileIO rawIo;
  private final FileIO io;
  private final AtomicCreate atomic;

  public StoreFileSystem(Path root, FileIO rawIo) {
    this(root, rawIo, new RenamingCreate(rawIo));
  }

  protected StoreFileSystem(Path root, FileIO rawIo, AtomicCreate atomic) {
    this.root = root;
    this.rawIo = rawIo;
    this.atomic = atomic;
    io = new ChecksumFileIO(rawIo);
  }

  public static StoreFileSystem of(org.apache.hadoop.fs.Path qualified, Configuration conf)
      throws IOException {
    Path root = new Path(qualified.toUri());
    if (LOCAL.equals(root.toUri().getScheme())) {
      // Hadoop's local file system would write a .crc beside each file, and fork to set modes.
      return new StoreFileSystem(root, SyncingFileIO.durable());
    }
    FileSystem files = new InheritedPermissions(qualified.getFileSystem(conf));
    return new StoreFileSystem(root, hadoopIo(root, files, conf));
  }

  /** For a folder in a table of mounts that has not been traced to a file system. */
  public static StoreFileSystem ofUnknownMount(
      org.apache.hadoop.fs.Path qualified, Configuration conf) throws IOException {
    StoreFileSystem view = of(qualified, conf);
    return new StoreFileSystem(view.root, view.rawIo) {
      @Override
      public boolean isWritable() {
        return false;
      }

      @Override
      public void requireWritable() throws IOException {
        throw new FileTableException(
            "Cannot write to the store "
                + root()
                + ": it lies in no mount, or its mount's folder does not exist. Create that"
                + " first.");
      }
    };
  }

  /**
   * Takes a file system that was got as the calling user. Paimon would get one later, perhaps on a
   * pool's thread that runs as another user.
   */
  protected static FileIO hadoopIo(Path root, FileSystem files, Configuration conf)
      throws IOException {
    HadoopFileIO io = new HadoopFileIO(root);
    io.configure(CatalogContext.create(new Options(), conf));
    io.setFileSystem(files);
    return io;
  }

  public Path root() {
    return root;
  }

  /** Checks the checksums of metadata files. */
  public FileIO io() {
    return io;
  }

  /** The file system as it is, without checksums. */
  public FileIO rawIo() {
    return rawIo;
  }

  /** Makes a folder's entries survive a loss of power. */
  public void sync(Path folder) throws IOException {
    SyncingFileIO.syncIfLocal(rawIo, folder);
  }

  /** As {@link AtomicCreate#createIfAbsent}. The caller must run {@link #exclusively}. */
  public boolean createIfAbsent(Path file, byte[] content) throws IOException {
    return atomic.createIfAbsent(file, content);
  }

  /** Creates a snapshot or a schema from its JSON, with a checksum, unless the file exists. */
  public final boolean createMetadata(Path file, String json) throws IOException {
    return createIfAbsent(file, MetadataChecksum.addTo(json).getBytes(StandardCharsets.UTF_8));
  }

  /** Whether a metadata file exists at this moment. */
  public boolean hasSmallFile(Path file) throws IOException {
    return io.exists(file);
  }

  /** What a metadata file holds at this moment. No checksum is tested. */
  public Optional<byte[]> findSmallFile(Path file) throws IOException {
    try (InputStream in = rawIo.newInputStream(file)) {
      return Optional.of(ByteStreams.toByteArray(in));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** Fails if there is no such file. */
  public boolean hasLength(Path file, long length) throws IOException {
    return lengthOf(file) == length;
  }

  public long lengthOf(Path file) throws IOException {
    try {
      return io.getFileSize(file);
    } catch (IOException e) {
      throw UnreadableFileException.from(file, e);
    }
  }

  /** How long ago a file was written, or a folder last changed. */
  public Duration ageOf(FileStatus status) throws IOException {
    return Age.of(status);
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

  /** As {@link #list}, for a folder that seldom exists. */
  public List<FileStatus> listIfAny(Path folder) throws IOException {
    return list(folder);
  }

  public boolean isWritable() {
    return isLocal() || ATOMIC_RENAME.contains(root.toUri().getScheme());
  }

  public void requireWritable() throws IOException {
    if (!isWritable()) {
      throw refusal(
          "its file system has no atomic way to create a file, so concurrent commits could be lost."
              + " Keep the store on HDFS, a local disk, S3 (s3a), Google Cloud Storage (gs) or"
              + " Azure with a hierarchical namespace (abfs)");
    }
  }

  /** As {@link #requireWritable()}, but it may put the server to a test in a table's folder. */
  public void requireWritable(Path table) throws IOException {
    requireWritable();
  }

  protected final IOException refusal(String reason) {
    return new FileTableException(
        "Cannot write to the store " + root + ": " + reason + ". Its tables can still be read.");
  }

  /** If so, a request is slow, a folder is only a prefix of names, and no data file is renamed. */
  public boolean isObjectStore() {
    return false;
  }

  /** What is remembered of the table in this folder. */
  public TableMemory memoryOf(Path table) {
    return new TableMemory();
  }

  /** The table that the pointer in the folder of a path named when it was last read. */
  public Optional<UUID> lastPointerOf(Path folder) {
    return Optional.empty();
  }

  public void notePointer(Path folder, Optional<UUID> table) {}

  /** Drops all that is cached or remembered of a table's files. */
  public void forget(Path table) {}

  /** The same store, with every read made afresh. */
  public StoreFileSystem uncached() {
    return this;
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
