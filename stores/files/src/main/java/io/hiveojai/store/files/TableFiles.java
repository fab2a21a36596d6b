package io.hiveojai.store.files;

import com.google.common.base.Throwables;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.commit.ConflictException;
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
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.jspecify.annotations.Nullable;

/** What every job on one table needs: its folder, its schemas and Paimon's view of its files. */
final class TableFiles {
  private final TableFolder folder;
  private final UUID uuid;
  private final Schemas schemas;
  private final Snapshots snapshots;
  private final Manifests manifests = Manifests.cached(this);
  private volatile @Nullable PaimonStore store;

  /** A snapshot never changes, and an application asks for the same one many times. */
  private volatile Map.Entry<Long, List<DataFile>> lastListed =
      new SimpleEntry<>(0L, Collections.emptyList());

  TableFiles(TableFolder folder, UUID uuid) throws IOException {
    this.folder = folder;
    this.uuid = uuid;
    schemas = new Schemas(folder, uuid);
    snapshots = new Snapshots(folder.volume(), folder.filesOf(uuid));
    try {
      store = openStore();
    } catch (DamagedFileException e) {
      // The table can still be repaired or dropped. Every other use meets the damage again.
      store = null;
    }
  }

  Volume volume() {
    return folder.volume();
  }

  Path root() {
    return folder.filesOf(uuid);
  }

  Schemas schemas() {
    return schemas;
  }

  Snapshots snapshots() {
    return snapshots;
  }

  Manifests manifests() {
    return manifests;
  }

  /** For jobs on metadata alone: its schema is that of the time the table was opened. */
  PaimonStore store() {
    PaimonStore opened = store;
    if (opened == null) {
      try {
        opened = openStore();
        store = opened;
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot open " + folder + ": " + e.getMessage(), e);
      }
    }
    return opened;
  }

  private PaimonStore openStore() throws IOException {
    return store(volume().io(), root(), schemas.latest(), Collections.emptyMap());
  }

  PaimonStore store(FileIO io, Path root, TableSchema schema, Map<String, String> settings) {
    return new PaimonStore(
        io, root, schemas.manager(), schema, settings, CatalogEnvironment.empty());
  }

  Buckets newBuckets() {
    return new Buckets(store().tableOptions().buckets());
  }

  /** Empty if it has expired, or is yet to come. Fails if it is missing for another reason. */
  Optional<Snapshot> snapshot(long id) throws IOException {
    Optional<Snapshot> snapshot = snapshots.find(id);
    if (!snapshot.isPresent() && id > 0) {
      snapshots.requireExpiredOrFuture(id, retention());
    }
    return snapshot;
  }

  /** As it is now, for it may have changed since the table was opened. */
  Duration retention() throws IOException {
    return Schemas.optionsOf(schemas.latest()).retention();
  }

  List<DataFile> filesAt(long snapshotId) throws IOException {
    Map.Entry<Long, List<DataFile>> listed = lastListed;
    if (listed.getKey() != snapshotId) {
      listed =
          new SimpleEntry<>(
              snapshotId,
              snapshotId == 0
                  ? Collections.emptyList()
                  : manifests.filesAt(new History(this).kept(snapshotId)));
      lastListed = listed;
    }
    return new ArrayList<>(listed.getValue());
  }

  long latestSnapshotId() throws IOException {
    return snapshots.latestId();
  }

  /** A commit builds on the metadata of the latest version, and would pass its damage on. */
  void requireWholeMetadata(long snapshotId) throws IOException {
    if (snapshotId > 0) {
      Snapshot snapshot = new History(this).kept(snapshotId);
      schemas.requirePresent(snapshot.schemaId());
      manifests.filesAt(snapshot);
    }
  }

  /**
   * Runs a job and then checks that the table still exists, as a job on a table that is being
   * dropped can fail in any way, or seem to succeed.
   */
  <T> T attempt(String verb, IOSupplier<T> job) throws IOException {
    T result;
    try {
      result = job.get();
    } catch (IOException | RuntimeException e) {
      throw failure(verb, e);
    }
    requireCurrent(verb);
    return result;
  }

  IOException failure(String verb, Exception cause) {
    OutOfMemory.rethrowFrom(cause);
    try {
      requireCurrent(verb);
    } catch (DroppedException dropped) {
      return dropped;
    } catch (IOException alsoFailed) {
      cause.addSuppressed(alsoFailed);
    }
    // Paimon wraps the reason, such as a full disk, in several layers of its own.
    Throwable reason = cause;
    while (!isOwn(reason) && reason.getCause() != null) {
      reason = reason.getCause();
    }
    if (reason instanceof ConflictException) {
      return isOwn(reason)
          ? (ConflictException) reason
          : new ConflictException("Cannot " + verb + " " + folder + ": " + reason.getMessage());
    } else if (isOwn(reason)) {
      return new IOException(reason.getMessage(), cause);
    }
    String advice =
        reason instanceof DamagedFileException ? " 'hive-ojai verify' checks the whole table." : "";
    return new IOException(
        "Cannot " + verb + " " + folder + ": " + reasonOf(reason) + advice, cause);
  }

  /** The innermost message, with the name of its exception where the message may need that. */
  static String reasonOf(Throwable failure) {
    Throwable reason = Throwables.getRootCause(failure);
    boolean plain =
        reason.getClass() == IOException.class
            || reason instanceof DamagedFileException
            || reason instanceof UnreadableFileException;
    return plain ? String.valueOf(reason.getMessage()) : reason.toString();
  }

  private static boolean isOwn(Throwable failure) {
    return String.valueOf(failure.getMessage()).matches("(?s)Cannot .*the document table /.*");
  }

  void requireCurrent(String verb) throws IOException {
    if (!folder.isCurrent(uuid)) {
      throw new DroppedException("Cannot " + verb + " " + folder + ": it was dropped meanwhile.");
    }
  }

  /** Cleans up if the reason was a drop, and returns the failure for the caller to throw. */
  IOException afterFailedWrite(IOException failure) {
    try {
      deleteIfDropped();
    } catch (IOException alsoFailed) {
      failure.addSuppressed(alsoFailed);
    }
    return failure;
  }

  /** Deletes what a write that raced a drop has put back into the dropped table's folder. */
  void deleteIfDropped() throws IOException {
    if (folder.wasDropped(uuid)) {
      folder.deleteFiles(uuid);
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /** The table was dropped while a job on it ran. */
  static final class DroppedException extends IOException {
    private static final long serialVersionUID = 1;

    DroppedException(String message) {
      super(message);
    }
  }
}
