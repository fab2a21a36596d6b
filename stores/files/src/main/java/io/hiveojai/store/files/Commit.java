package io.hiveojai.store.files;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.paimon.Snapshot;
import org.apache.paimon.operation.FileStoreCommit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes one change as one snapshot, and at most once. */
final class Commit {
  private static final Logger LOG = LoggerFactory.getLogger(Commit.class);

  private final TableFiles table;
  private final Snapshots snapshots;
  private final WriteId write;
  private final Staging staging;
  private State state = State.NOT_COMMITTED;

  /** What a failure at this moment would mean for the write. */
  private enum State {
    NOT_COMMITTED,
    UNKNOWN,
    COMMITTED
  }

  Commit(TableFiles table, WriteId write) {
    this.table = table;
    this.write = write;
    snapshots = table.snapshots();
    staging = new Staging(table, write);
  }

  void run(IOSupplier<Change> change) throws IOException {
    try {
      table.attempt(
          "write",
          () -> {
            table.volume().exclusively(table.root(), () -> publish(change.get()));
            return this;
          });
    } catch (IOException e) {
      if (state == State.NOT_COMMITTED || e instanceof TableFiles.DroppedException) {
        throw table.afterFailedWrite(e);
      } else if (state == State.UNKNOWN) {
        throw new CommitStateUnknownException(
            String.format(
                "Cannot tell whether a write to %s was committed: %s. Look at the table's history"
                    + " before you run it again.",
                table, TableFiles.reasonOf(e)),
            e);
      }
      LOG.warn("A write to {} was committed, but a later step failed.", table, e);
    }
    staging.discard();
  }

  private void publish(Change change) throws IOException {
    long latest = snapshots.latestId();
    if (wasCommitted(change, write.baseVersion(), latest)) {
      return;
    }
    table.requireWholeMetadata(latest);
    if (latest == 0 && table.volume().io().exists(Sweep.markerIn(table.root()))) {
      // The first release left it after a write without rows. See Snapshots.areAllGone.
      table.volume().io().delete(Sweep.markerIn(table.root()), false);
    }
    staging.moveIntoTable(change.staged());
    // Every turn but the last was lost to a commit that succeeded, so the table makes progress.
    while (true) {
      SnapshotSlot slot = new SnapshotSlot(table, latest + 1);
      try {
        publishIn(slot, change);
        state = State.COMMITTED;
        if (slot.reachedRename()) {
          markLatest(slot.id);
        }
        break;
      } catch (RuntimeException e) {
        OutOfMemory.rethrowFrom(e);
        state = State.UNKNOWN;
        if (slot.tookEffect()) {
          confirm(slot.id);
          break;
        }
        state = State.NOT_COMMITTED;
        long before = latest;
        latest = snapshots.latestId();
        if (latest <= before) {
          throw e;
        }
        // The commit that came first may be an earlier try of this one, which arrived late.
        if (isAmong(before, latest) == State.COMMITTED) {
          confirm(latest);
          return;
        }
      }
    }
    change.tidy();
  }

  private boolean wasCommitted(Change change, long after, long latest) throws IOException {
    State found = isAmong(after, latest);
    if (found == State.COMMITTED) {
      confirm(latest);
      return true;
    }
    List<DataFile> files = change.staged();
    // Files that are still staged show that no earlier try came as far as a snapshot.
    if (found == State.UNKNOWN && !files.isEmpty() && !staging.holdsAny(files)) {
      state = State.UNKNOWN;
      throw new IOException("its files are no longer staged, and its version would have expired");
    }
    return false;
  }

  /** Whether one of the snapshots after {@code after}, up to {@code last}, is this write's. */
  private State isAmong(long after, long last) throws IOException {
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

  /** A try that failed after its rename may have left the snapshot visible, but not yet on disk. */
  private void confirm(long latest) throws IOException {
    state = State.UNKNOWN;
    table.volume().sync(snapshots.folder());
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

  private void publishIn(SnapshotSlot slot, Change change) throws IOException {
    Map<String, String> settings = new HashMap<>();
    // With this on, Paimon would give all parts one stamp, and a tie between them no fixed winner.
    settings.put("sequence.snapshot-ordering", "false");
    settings.put("commit.max-retries", "0");
    PaimonStore store =
        new PaimonStore(
            table.volume().io(),
            table.root(),
            table.schemas().manager(),
            table.schemas().latest(),
            settings,
            slot);
    try (FileStoreCommit commit = store.newCommit(write.uuid().toString())) {
      change.apply(commit, slot.id);
    }
  }
}
