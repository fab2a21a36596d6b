package io.hiveojai.store.files.commit;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.AtomicCreate;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.files.table.SnapshotHistory.Finding;
import io.hiveojai.store.files.table.Snapshots;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits one {@link SnapshotUpdate} as one snapshot, and at most once.
 *
 * <p>It moves the staged files into the table and tries to create the next snapshot. If another
 * commit creates that first, it tries the id after. Each snapshot records its write's UUID, so a
 * write that is committed again after a failure is recognized, and not applied twice.
 */
public final class SnapshotCommitter {
  private static final Logger LOG = LoggerFactory.getLogger(SnapshotCommitter.class);

  /** A commit that keeps losing races stops marking, so that it gets quicker than its rivals. */
  private static final int ATTEMPTS_WITH_MARKS = 3;

  private final FileTable table;
  private final Snapshots snapshots;
  private final WriteId write;
  private final DataFileStaging staging;
  private boolean mayHaveClaims;
  private State state = State.NOT_COMMITTED;

  /** What a failure at this moment would mean for the write. */
  private enum State {
    NOT_COMMITTED,
    UNKNOWN,
    COMMITTED
  }

  public SnapshotCommitter(FileTable table, WriteId write) {
    this.table = table;
    this.write = write;
    snapshots = table.snapshots();
    staging = new DataFileStaging(table, write);
  }

  public void run(IOSupplier<SnapshotUpdate> update) throws IOException {
    try {
      table.run("write", () -> table.fs().exclusively(table.root(), () -> publish(update.get())));
    } catch (IOException e) {
      if (state == State.NOT_COMMITTED || e instanceof FileTable.DroppedException) {
        throw table.afterFailedWrite(e);
      } else if (state == State.UNKNOWN) {
        table.memory().unsettledWrites().add(write.uuid());
        throw new CommitStateUnknownException(
            String.format(
                "Cannot tell whether a write to %s was committed: %s. Look at the table's history"
                    + " before you run it again.",
                table, FileTable.reasonOf(e)),
            e);
      }
      LOG.warn("A write to {} was committed, but a later step failed.", table, e);
    }
    staging.cleanUp(mayHaveClaims);
  }

  private void publish(SnapshotUpdate update) throws IOException {
    mayHaveClaims = update.hasTaskCompactions();
    // With a stale id, a commit loses the race below and tries again. One that seems to change
    // nothing does not race at all, and only upkeep can bear that.
    long latest =
        update.isUpkeep()
            ? Math.max(write.baseVersion(), snapshots.lastSeenId())
            : snapshots.latestId();
    if (wasCommitted(update, write.baseVersion(), latest)) {
      return;
    }
    NextSnapshot next = new NextSnapshot(table, latest + 1);
    Path marker = TableFolder.cleanUpMarkerIn(table.root());
    if (latest == 0 && table.fs().hasSmallFile(marker)) {
      // The first release wrote the marker even after a write without rows. If this commit failed,
      // Snapshots.areAllGone would then report that the table has lost its snapshots.
      table.io().delete(marker, false);
    }
    staging.moveIntoTable(update.staged());
    // This repeats only when another commit has succeeded, so the table always makes progress.
    for (int attempts = 1; ; attempts++) {
      apply(update, next);
      if (next.isChanged() && attempts <= ATTEMPTS_WITH_MARKS) {
        DeletionMarker.run(table, next);
      }
      if (!next.isChanged() || create(next.complete(write.uuid()))) {
        break;
      }
      latest = snapshots.latestId();
      // The commit that came first may be an earlier attempt of this write, which arrived late.
      if (search(next.id - 1, latest) == Finding.PRESENT) {
        confirm(latest);
        return;
      }
      next = new NextSnapshot(table, latest + 1);
    }
    state = State.COMMITTED;
    Set<String> listed = next.files().stream().map(DataFile::name).collect(Collectors.toSet());
    deleteAllBut(listed, update);
  }

  private void apply(SnapshotUpdate update, NextSnapshot next) throws IOException {
    try {
      update.apply(next);
    } catch (ConflictException e) {
      // The write will never be committed.
      deleteAllBut(Collections.emptySet(), update);
      throw e;
    }
  }

  private void deleteAllBut(Set<String> names, SnapshotUpdate update) {
    for (DataFile file : update.staged()) {
      if (!names.contains(file.name())) {
        file.copy(table.io(), table.root(), file.stored).deleteQuietly();
      }
    }
  }

  /** Returns false if another commit has created a snapshot with this id first. */
  private boolean create(Snapshot snapshot) throws IOException {
    state = State.UNKNOWN;
    IOException failure = null;
    try {
      if (snapshots.create(snapshot)) {
        state = State.COMMITTED;
        markLatest(snapshot.id);
        return true;
      }
    } catch (AtomicCreate.OutcomeUnknownException e) {
      throw e;
    } catch (IOException e) {
      failure = e;
    }
    state = State.NOT_COMMITTED;
    if (snapshots.latestId() < snapshot.id) {
      throw new IOException(snapshots.pathOf(snapshot.id) + " cannot be created.", failure);
    }
    return false;
  }

  private boolean wasCommitted(SnapshotUpdate update, long after, long latest) throws IOException {
    Finding found = search(after, latest);
    if (found == Finding.PRESENT) {
      confirm(latest);
      return true;
    }
    List<DataFile> files = update.staged();
    if (found == Finding.UNKNOWN && !files.isEmpty() && !staging.wereNeverCommitted(files)) {
      state = State.UNKNOWN;
      throw new IOException("its files are no longer staged, and its version would have expired");
    }
    return false;
  }

  private Finding search(long after, long last) throws IOException {
    return new SnapshotHistory(table).search(write.uuid(), after, last);
  }

  /** Syncs the snapshot, which an attempt that failed after its rename may not have done. */
  private void confirm(long latest) throws IOException {
    state = State.UNKNOWN;
    table.fs().sync(snapshots.folder());
    state = State.COMMITTED;
    markLatest(latest);
  }

  private void markLatest(long id) {
    try {
      snapshots.markLatest(id);
    } catch (IOException e) {
      LOG.warn("Cannot write the hint of {}; the next commit will.", table, e);
    }
  }
}
