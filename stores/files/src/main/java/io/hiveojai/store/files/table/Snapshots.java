package io.hiveojai.store.files.table;

import com.google.common.primitives.Longs;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.fs.TableMemory;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * A table's snapshot files, and the two hint files that hold the first and the last id. A hint
 * counts only if the files agree with it, and a snapshot that is missing is told apart from one
 * that has expired.
 */
public final class Snapshots {
  private static final String PREFIX = "snapshot-";

  private static final String LATEST = "LATEST";
  private static final String EARLIEST = "EARLIEST";

  private final StoreFileSystem fs;
  private final FileIO io;
  private final Path root;
  private final Path folder;

  Snapshots(StoreFileSystem fs, Path root) {
    this.fs = fs;
    this.root = root;
    io = fs.io();
    folder = new Path(root, "snapshot");
  }

  public Path folder() {
    return folder;
  }

  public Path pathOf(long id) {
    return new Path(folder, PREFIX + id);
  }

  public NavigableSet<Long> listIds() throws IOException {
    return fs.listNumbers(folder, PREFIX);
  }

  /** Empty if there is no such file, for whatever reason. */
  public Optional<Snapshot> find(long id) throws IOException {
    Path file = pathOf(id);
    String json;
    try {
      json = io.readFileUtf8(file);
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
    Snapshot snapshot =
        DamagedFileException.reading(file, () -> new Snapshot(JsonObject.parse(json)));
    if (snapshot.id != id) {
      throw DamagedFileException.damaged(file, "it does not describe version " + id);
    }
    return Optional.of(snapshot);
  }

  /** False if there is no such snapshot. */
  public boolean isOlderThan(long id, Duration age) throws IOException {
    return find(id).filter(snapshot -> isOlderThan(snapshot, age)).isPresent();
  }

  private static boolean isOlderThan(Snapshot snapshot, Duration age) {
    return Age.of(snapshot.timeMillis).compareTo(age) > 0;
  }

  /** Empty if nothing has been committed. */
  public Optional<Snapshot> latest() throws IOException {
    while (true) {
      long id = latestId();
      Optional<Snapshot> snapshot = id == 0 ? Optional.empty() : find(id);
      // The snapshot may have been replaced, and have expired, between the two steps.
      if (id == 0 || snapshot.isPresent()) {
        return snapshot;
      }
      fs.forget(root);
    }
  }

  /** 0 if nothing has been committed. Fails rather than give an older id for a missing file. */
  public long latestId() throws IOException {
    TableMemory memory = fs.memoryOf(root);
    OptionalLong seen = memory.recentSnapshotId();
    if (seen.isPresent() && !exists(seen.getAsLong() + 1)) {
      return seen.getAsLong();
    }
    long start = System.nanoTime();
    long id = searchLatest();
    memory.verifiedSnapshot(id, start);
    return id;
  }

  /** As {@link #latestId}, for work that does no harm if it misses a recent commit of others. */
  public long lastSeenId() throws IOException {
    OptionalLong seen = fs.memoryOf(root).recentSnapshotId();
    return seen.isPresent() ? seen.getAsLong() : latestId();
  }

  /** Whether this was the latest snapshot a moment ago, as far as is known without a request. */
  public boolean wasJustLatest(long id) {
    return fs.memoryOf(root).recentSnapshotId().equals(OptionalLong.of(id));
  }

  public boolean exists(long id) throws IOException {
    return fs.hasSmallFile(pathOf(id));
  }

  /** Returns false if another snapshot has the id. See {@link StoreFileSystem#createIfAbsent}. */
  public boolean create(Snapshot snapshot) throws IOException {
    boolean created = fs.createMetadata(pathOf(snapshot.id), snapshot.json.toString());
    if (created) {
      fs.memoryOf(root).committed(snapshot.id);
    }
    return created;
  }

  private long searchLatest() throws IOException {
    long hint = latestHint();
    if (hint > 0 && !exists(hint + 1) && exists(hint)) {
      return hint;
    }
    NavigableSet<Long> ids = listIds();
    long listed = ids.isEmpty() ? 0 : ids.last();
    if (listed == 0 && hint == 0 && areAllGone()) {
      throw allGone();
    }
    if (listed >= hint) {
      return listed;
    }
    // A listing can miss snapshots that come and expire while it is made.
    if (latestHint() != hint) {
      return searchLatest();
    }
    throw missingLatest(hint);
  }

  /**
   * Tells a table that has lost every snapshot from a new one. A failed first commit also leaves
   * data files, but the clean-up marker appears only after a commit has succeeded.
   */
  public boolean areAllGone() throws IOException {
    return fs.hasSmallFile(TableFolder.cleanUpMarkerIn(root))
        && fs.list(root).stream().anyMatch(child -> child.getPath().getName().startsWith("bucket-"))
        && listIds().isEmpty();
  }

  public DamagedFileException allGone() {
    return new DamagedFileException(folder, "is missing or empty, though the table has commits");
  }

  /** For an id that the LATEST hint has reached and the files have not. Either may be at fault. */
  public DamagedFileException missingLatest(long id) {
    return new DamagedFileException(
        pathOf(id), "is missing, though " + hintPath(LATEST) + " counts it");
  }

  /** 0 if nothing has been committed. */
  public long earliestId() throws IOException {
    long hint = earliestHint();
    if (hint > 0 && exists(hint) && (hint == 1 || !exists(hint - 1))) {
      return hint;
    }
    NavigableSet<Long> ids = listIds();
    return ids.isEmpty() ? 0 : ids.first();
  }

  /**
   * Fails if an absent snapshot cannot have expired. Snapshots expire from the oldest on, and each
   * only once the next is older than the retention.
   */
  public void requireExpiredOrFuture(long id, Duration retention) throws IOException {
    if (id < Math.max(1, Math.min(earliestHint(), earliestId()))) {
      return;
    }
    NavigableSet<Long> ids = listIds();
    Long older = ids.lower(id);
    Long newer = ids.higher(id);
    if (newer == null || ids.contains(id)) {
      return;
    }
    // If an older one exists there is a gap, unless that one has expired since the listing.
    boolean tooEarly =
        older == null
            ? find(newer).filter(next -> !isOlderThan(next, retention)).isPresent()
                && earliestHint() <= id
            : exists(older);
    if (tooEarly) {
      String named = older == null ? ", or " + hintPath(EARLIEST) + " is wrong" : "";
      throw new DamagedFileException(pathOf(id), "is missing" + named);
    }
  }

  /** 0 if the hint is absent or holds no id. */
  public long latestHint() throws IOException {
    return hint(LATEST);
  }

  public long earliestHint() throws IOException {
    return hint(EARLIEST);
  }

  /** Without this hint, the loss of the last snapshot's file would go unnoticed. */
  public void markLatest(long id) throws IOException {
    // On HDFS commits take no lock, so this may overwrite a later commit's hint. If a later
    // snapshot exists, the hint is therefore written again. That is not worth a request to an
    // object store, where a hint that is behind only costs a listing until the next commit.
    long marked = id;
    do {
      io.overwriteFileUtf8(hintPath(LATEST), Long.toString(marked));
    } while (!fs.isObjectStore() && exists(++marked));
  }

  public void markEarliest(long id) throws IOException {
    io.overwriteFileUtf8(hintPath(EARLIEST), Long.toString(id));
  }

  /** When {@link #markEarliest} was last called, or 0. */
  public long earliestMarkedMillis() throws IOException {
    try {
      return io.getFileStatus(hintPath(EARLIEST)).getModificationTime();
    } catch (FileNotFoundException e) {
      return 0;
    }
  }

  private long hint(String name) throws IOException {
    try {
      Long id = io.readOverwrittenFileUtf8(hintPath(name)).map(Longs::tryParse).orElse(null);
      return id == null ? 0 : Math.max(0, id);
    } catch (ChecksumException damaged) {
      return 0;
    }
  }

  private Path hintPath(String name) {
    return new Path(folder, name);
  }
}
