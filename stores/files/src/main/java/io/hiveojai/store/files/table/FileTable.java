package io.hiveojai.store.files.table;

import com.google.common.base.Throwables;
import io.hiveojai.function.IORunnable;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.FileEntries;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.FileTableException;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.fs.TableMemory;
import io.hiveojai.store.files.fs.UnreadableFileException;
import io.hiveojai.store.files.layout.LayoutChooser;
import io.hiveojai.store.files.paimon.PaimonSchemas;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.id.IdType;
import java.io.DataInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;
import org.jspecify.annotations.Nullable;

/**
 * One open table: its folder, schemas, snapshots and manifests. {@link #attempt} runs an operation
 * on it, and turns a failure into a message for the user.
 */
public final class FileTable {
  private final TableFolder folder;
  private final UUID uuid;
  private final Configuration conf;
  private final PaimonSchemas schemas;
  private final Snapshots snapshots;
  private final Manifests manifests = Manifests.cached(this);

  /** The schema as it was first read, for the settings that never change. */
  private volatile @Nullable TableSchema schema;

  /** A snapshot never changes, and an application asks for the same one many times. */
  private volatile Map.Entry<Long, List<DataFile>> lastListed =
      new SimpleEntry<>(0L, Collections.emptyList());

  public FileTable(TableFolder folder, UUID uuid, Configuration conf) throws IOException {
    this.conf = conf;
    this.folder = folder;
    this.uuid = uuid;
    snapshots = new Snapshots(folder.fs(), folder.filesOf(uuid));
    schemas =
        new PaimonSchemas(folder, uuid, () -> snapshots.latest().map(s -> s.schemaId).orElse(0L));
    try {
      schema = schemas.lastSeen();
    } catch (DamagedFileException e) {
      // The table can still be repaired or dropped. Every other use meets the damage again.
      schema = null;
    }
  }

  /** The same table, with every read made afresh. */
  public FileTable uncached() throws IOException {
    return fs().isObjectStore() ? new FileTable(folder.uncached(), uuid, conf) : this;
  }

  public TableMemory memory() {
    return fs().memoryOf(root());
  }

  public StoreFileSystem fs() {
    return folder.fs();
  }

  public FileIO io() {
    return folder.fs().io();
  }

  public Path root() {
    return folder.filesOf(uuid);
  }

  public PaimonSchemas schemas() {
    return schemas;
  }

  public Snapshots snapshots() {
    return snapshots;
  }

  public Manifests manifests() {
    return manifests;
  }

  public IdType idType() {
    return PaimonSchemas.idTypeOf(firstSchema());
  }

  public int buckets() {
    return PaimonSchemas.bucketsOf(firstSchema());
  }

  private TableSchema firstSchema() {
    TableSchema known = schema;
    if (known == null) {
      try {
        known = schemas.latest();
        schema = known;
      } catch (IOException e) {
        String message = "Cannot open " + folder + ": " + e.getMessage();
        throw new UncheckedIOException(message, new FileTableException(message, e));
      }
    }
    return known;
  }

  /** Starts a data file for this table under a folder that stands in for its root. */
  public ColumnFileWriter newDataFile(FileIO io, Path root, int bucket, UUID write)
      throws IOException {
    return new ColumnFileWriter(io, root, bucket, write, idType(), LayoutChooser.mostPathsIn(conf));
  }

  /** Reads what {@link FileEntries#write} wrote, as files in this table's folder. */
  public List<DataFile> readFiles(DataInput in) throws IOException {
    return FileEntries.read(io(), root(), in);
  }

  /** Empty if it has expired, or is yet to come. Fails if it is missing for another reason. */
  public Optional<Snapshot> snapshot(long id) throws IOException {
    Optional<Snapshot> snapshot = snapshots.find(id);
    if (!snapshot.isPresent() && id > 0) {
      snapshots.requireExpiredOrFuture(id, retention());
    }
    return snapshot;
  }

  /** Read afresh, because they may have changed since the table was opened. */
  public TableOptions options() throws IOException {
    return PaimonSchemas.optionsOf(schemas.latest());
  }

  /** As {@link #options}, for work that does no harm if it misses a recent change by others. */
  public TableOptions lastSeenOptions() throws IOException {
    return PaimonSchemas.optionsOf(schemas.lastSeen());
  }

  public Duration retention() throws IOException {
    return options().retention();
  }

  public List<DataFile> filesAt(long snapshotId) throws IOException {
    Map.Entry<Long, List<DataFile>> listed = lastListed;
    if (listed.getKey() != snapshotId) {
      List<DataFile> files = Collections.emptyList();
      if (snapshotId != 0) {
        Snapshot snapshot = new SnapshotHistory(this).kept(snapshotId);
        schemas.requireSupported(snapshot.schemaId);
        files = manifests.filesAt(snapshot);
      }
      listed = new SimpleEntry<>(snapshotId, files);
      lastListed = listed;
    }
    return new ArrayList<>(listed.getValue());
  }

  /** Lists what is in the table's folders, whether or not a snapshot names it. */
  public List<FileStatus> listManifestsAndDataFiles() throws IOException {
    List<FileStatus> files = new ArrayList<>(fs().list(TableFolder.manifestsIn(root())));
    for (int bucket = 0; bucket < buckets(); bucket++) {
      files.addAll(fs().list(DataFile.bucketFolder(root(), bucket)));
    }
    files.removeIf(FileStatus::isDir);
    return files;
  }

  public long latestSnapshotId() throws IOException {
    return snapshots.latestId();
  }

  /**
   * Runs a job and then checks that the table still exists, as a job on a table that is being
   * dropped can fail in any way, or seem to succeed.
   */
  public <T> T attempt(String verb, IOSupplier<T> job) throws IOException {
    T result = attemptOrFail(verb, job);
    requireCurrent(verb);
    return result;
  }

  /**
   * As {@link #attempt}, for a job that only reads the files of one version. That cannot seem to
   * succeed if they are gone, so an object store is spared the request.
   */
  public <T> T readVersion(IOSupplier<T> job) throws IOException {
    return fs().isObjectStore() ? attemptOrFail("read", job) : attempt("read", job);
  }

  private <T> T attemptOrFail(String verb, IOSupplier<T> job) throws IOException {
    try {
      return job.get();
    } catch (IOException | RuntimeException e) {
      throw failure(verb, e);
    }
  }

  public void run(String verb, IORunnable job) throws IOException {
    attempt(
        verb,
        () -> {
          job.run();
          return this;
        });
  }

  /** Returns an exception whose message says what cannot be done to which table, and why. */
  public IOException failure(String verb, Exception cause) {
    OutOfMemory.rethrowFrom(cause);
    fs().forget(root());
    try {
      requireCurrent(verb);
      if (folder.isSealed(uuid)) {
        return dropped(verb);
      }
    } catch (DroppedException dropped) {
      return dropped;
    } catch (IOException alsoFailed) {
      cause.addSuppressed(alsoFailed);
    }
    // Paimon wraps the reason, such as a full disk, in several layers of its own.
    Throwable reason = cause;
    while (!(reason instanceof FileTableException) && reason.getCause() != null) {
      reason = reason.getCause();
    }
    String opening = "Cannot " + verb + " " + folder + ": ";
    if (reason instanceof FileTableException) {
      return new FileTableException(String.valueOf(reason.getMessage()), cause);
    } else if (reason instanceof ConflictException) {
      return new ConflictException(opening + reason.getMessage());
    }
    String advice =
        reason instanceof DamagedFileException ? " 'hive-ojai verify' checks the whole table." : "";
    return new FileTableException(opening + reasonOf(reason) + advice, cause);
  }

  /** The innermost message, with the name of its exception where the message may need that. */
  public static String reasonOf(Throwable failure) {
    Throwable reason = Throwables.getRootCause(failure);
    boolean plain =
        reason.getClass() == IOException.class
            || reason instanceof FileTableException
            || reason instanceof DamagedFileException
            || reason instanceof UnreadableFileException;
    return plain ? String.valueOf(reason.getMessage()) : reason.toString();
  }

  private void requireCurrent(String verb) throws IOException {
    if (!folder.isCurrent(uuid)) {
      throw dropped(verb);
    }
  }

  private DroppedException dropped(String verb) {
    return new DroppedException("Cannot " + verb + " " + folder + ": it was dropped meanwhile.");
  }

  /** Calls {@link #deleteIfDropped}, and returns the failure for the caller to throw. */
  public IOException afterFailedWrite(IOException failure) {
    try {
      deleteIfDropped();
    } catch (IOException alsoFailed) {
      failure.addSuppressed(alsoFailed);
    }
    return failure;
  }

  /** Deletes what a write that raced a drop has put back into the dropped table's folder. */
  public void deleteIfDropped() throws IOException {
    if (folder.wasDropped(uuid)) {
      folder.deleteFiles(uuid);
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /** The table was dropped while a job on it ran. */
  public static final class DroppedException extends FileTableException {
    private static final long serialVersionUID = 1;

    DroppedException(String message) {
      super(message);
    }
  }
}
