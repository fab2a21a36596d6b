package io.hiveojai.store.files.commit;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.paimon.CommitAttempt;
import io.hiveojai.store.files.paimon.PaimonCommit;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.Snapshots;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.Snapshot;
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

  private final PaimonTable table;
  private final Snapshots snapshots;
  private final WriteId write;
  private final DataFileStaging staging;
  private State state = State.NOT_COMMITTED;

  /** What a failure at this moment would mean for the write. */
  private enum State {
    NOT_COMMITTED,
    UNKNOWN,
    COMMITTED
  }

  public SnapshotCommitter(PaimonTable table, WriteId write) {
    this.table = table;
    this.write = write;
    snapshots = table.snapshots();
    staging = new DataFileStaging(table, write);
  }

  public void run(IOSupplier<SnapshotUpdate> update) throws IOException {
    try {
      table.run("write", () -> table.fs().exclusively(table.root(), () -> publish(update.get())));
    } catch (IOException e) {
      if (state == State.NOT_COMMITTED || e instanceof PaimonTable.DroppedException) {
        throw table.afterFailedWrite(e);
      } else if (state == State.UNKNOWN) {
        throw new CommitStateUnknownException(
            String.format(
                "Cannot tell whether a write to %s was committed: %s. Look at the table's history"
                    + " before you run it again.",
                table, PaimonTable.reasonOf(e)),
            e);
      }
      LOG.warn("A write to {} was committed, but a later step failed.", table, e);
    }
    staging.discard();
  }

  private void publish(SnapshotUpdate update) throws IOException {
    long latest = snapshots.latestId();
    if (wasCommitted(update, write.baseVersion(), latest)) {
      return;
    }
    table.requireIntactMetadata(latest);
    Path marker = TableFolder.cleanUpMarkerIn(table.root());
    if (latest == 0 && table.io().exists(marker)) {
      // The first release wrote the marker even after a write without rows. If this commit failed,
      // Snapshots.areAllGone would then report that the table has lost its snapshots.
      table.io().delete(marker, false);
    }
    staging.moveIntoTable(update.staged());
    // This repeats only when another commit has succeeded, so the table always makes progress.
    while (true) {
      CommitAttempt attempt = new CommitAttempt(table, latest + 1);
      try {
        update.apply(new PaimonCommit(table, attempt, write.uuid()), attempt.id);
        state = State.COMMITTED;
        if (attempt.reachedRename()) {
          markLatest(attempt.id);
        }
        break;
      } catch (RuntimeException e) {
        OutOfMemory.rethrowFrom(e);
        state = State.UNKNOWN;
        if (attempt.tookEffect()) {
          confirm(attempt.id);
          break;
        }
        state = State.NOT_COMMITTED;
        long before = latest;
        latest = snapshots.latestId();
        if (latest <= before) {
          throw e;
        }
        // The commit that came first may be an earlier attempt of this write, which arrived late.
        if (search(before, latest) == State.COMMITTED) {
          confirm(latest);
          return;
        }
      }
    }
    update.cleanUp();
  }

  private boolean wasCommitted(SnapshotUpdate update, long after, long latest) throws IOException {
    State found = search(after, latest);
    if (found == State.COMMITTED) {
      confirm(latest);
      return true;
    }
    List<DataFile> files = update.staged();
    // Some of the snapshots to search have expired. But if a file is still in the staging folder,
    // no earlier attempt can have got as far as creating a snapshot.
    if (found == State.UNKNOWN && !files.isEmpty() && !staging.holdsAny(files)) {
      state = State.UNKNOWN;
      throw new IOException("its files are no longer staged, and its version would have expired");
    }
    return false;
  }

  /** Searches the snapshots after {@code after}, up to {@code last}, for one of this write. */
  private State search(long after, long last) throws IOException {
    for (long id = last; id > after; id--) {
      Optional<Snapshot> snapshot = table.snapshot(id);
      if (!snapshot.isPresent()) {
        return State.UNKNOWN;
      } else if (snapshot.get().commitUser().equals(write.uuid().toString())) {
        return State.COMMITTED;
      }
    }
    return State.NOT_COMMITTED;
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
