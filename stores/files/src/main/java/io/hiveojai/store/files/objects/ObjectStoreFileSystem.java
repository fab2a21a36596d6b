package io.hiveojai.store.files.objects;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.fs.AtomicCreate;
import io.hiveojai.store.files.fs.RenamingCreate;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableMemory;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/** A store on S3, on Azure with a hierarchical namespace, or on Google Cloud Storage. */
public final class ObjectStoreFileSystem extends StoreFileSystem {
  private static final int MOST_TABLES = 10_000;
  private static final Cache<String, TableMemory> TABLES =
      CacheBuilder.newBuilder().maximumSize(MOST_TABLES).build();
  private static final Cache<String, UUID> POINTERS =
      CacheBuilder.newBuilder().maximumSize(MOST_TABLES).build();

  /** The S3 servers that have refused a conditional PUT, as they must. */
  private static final Set<String> PROVEN = ConcurrentHashMap.newKeySet();

  private final FileIO hadoop;
  private final ObjectClient client;
  private final Function<FileIO, AtomicCreate> creating;
  private final ObjectCache cache;
  private final ObjectStoreIO objects;
  private final String server;
  private final boolean remembers;

  private ObjectStoreFileSystem(
      Path root,
      FileIO hadoop,
      ObjectClient client,
      Function<FileIO, AtomicCreate> creating,
      ObjectCache cache) {
    super(root, new ObjectStoreIO(hadoop, client, cache), creating.apply(hadoop));
    this.hadoop = hadoop;
    this.client = client;
    this.creating = creating;
    this.cache = cache;
    objects = (ObjectStoreIO) rawIo();
    server = client.server();
    remembers = cache.isShared();
  }

  /** Empty if the file system is not one of the three. */
  public static Optional<StoreFileSystem> find(
      FileSystem fs, org.apache.hadoop.fs.Path qualified, Configuration conf) throws IOException {
    String scheme = qualified.toUri().getScheme();
    boolean s3 = S3Client.isS3a(fs.getClass());
    boolean azure =
        scheme.matches("abfss?")
            && ObjectClient.HAS_HADOOP_33
            && Hadoop33.hasHierarchicalNamespace(fs, qualified);
    if (!s3 && !azure && !scheme.equals("gs")) {
      return Optional.empty();
    }
    Path root = new Path(qualified.toUri());
    ObjectClient client = s3 ? new S3Client(fs) : new ObjectClient(fs);
    return Optional.of(
        new ObjectStoreFileSystem(
            root,
            hadoopIo(root, fs, conf),
            client,
            azure ? RenamingCreate::new : io -> new ConditionalCreate(client),
            ObjectCache.of(client.server())));
  }

  @Override
  public boolean isObjectStore() {
    return true;
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  /**
   * Some servers that look like S3 ignore the condition of a PUT, so each process tests it once.
   */
  @Override
  public void requireWritable(Path table) throws IOException {
    if (!(client instanceof S3Client) || PROVEN.contains(server)) {
      return;
    }
    org.apache.hadoop.fs.Path probe = ObjectStoreIO.pathOf(new Path(table, "probe"));
    boolean wasAbsent = client.putIfAbsent(probe, new byte[0]);
    if (wasAbsent && client.putIfAbsent(probe, new byte[0])) {
      client.delete(probe);
      throw refusal(
          "its server ignores the header If-None-Match, so concurrent commits could be lost. Use a"
              + " server that supports conditional writes");
    }
    PROVEN.add(server);
  }

  @Override
  public boolean createIfAbsent(Path file, byte[] content) throws IOException {
    boolean created = super.createIfAbsent(file, content);
    if (created) {
      objects.remember(file, content);
    }
    return created;
  }

  /** One request brings the content too, which is wanted next. */
  @Override
  public boolean hasSmallFile(Path file) throws IOException {
    return findSmallFile(file).isPresent();
  }

  @Override
  public Optional<byte[]> findSmallFile(Path file) throws IOException {
    return objects.findSmallFile(file);
  }

  @Override
  public boolean hasLength(Path file, long length) throws IOException {
    return objects.hasLength(file, length);
  }

  /** S3A spends three requests on listing a folder that does not exist, and one on this test. */
  @Override
  @SuppressWarnings("deprecation")
  public List<FileStatus> listIfAny(Path folder) throws IOException {
    return client.fs.isDirectory(ObjectStoreIO.pathOf(folder))
        ? list(folder)
        : Collections.emptyList();
  }

  /** A folder has no time of its own, so this takes that of its newest file. */
  @Override
  public Duration ageOf(FileStatus status) throws IOException {
    if (!status.isDir()) {
      return Age.of(status);
    }
    Duration least = Age.of(0);
    for (FileStatus child : list(status.getPath())) {
      Duration age = ageOf(child);
      least = age.compareTo(least) < 0 ? age : least;
    }
    return least;
  }

  @Override
  public TableMemory memoryOf(Path table) {
    TableMemory blank = new TableMemory();
    TableMemory known = remembers ? TABLES.asMap().putIfAbsent(keyOf(table), blank) : null;
    return known == null ? blank : known;
  }

  @Override
  public Optional<UUID> lastPointerOf(Path folder) {
    return Optional.ofNullable(remembers ? POINTERS.getIfPresent(keyOf(folder)) : null);
  }

  @Override
  public void notePointer(Path folder, Optional<UUID> table) {
    if (table.isPresent()) {
      POINTERS.put(keyOf(folder), table.get());
    } else {
      POINTERS.invalidate(keyOf(folder));
    }
  }

  @Override
  public void forget(Path table) {
    cache.forgetFolder(table);
    memoryOf(table).forgetFiles();
  }

  @Override
  public StoreFileSystem uncached() {
    return new ObjectStoreFileSystem(root(), hadoop, client, creating, ObjectCache.none());
  }

  private String keyOf(Path folder) {
    return server + " " + folder;
  }
}
