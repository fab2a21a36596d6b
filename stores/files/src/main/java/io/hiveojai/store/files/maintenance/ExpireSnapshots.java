package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.Snapshots;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the snapshots that have outlived the retention, and the files that only they held. */
final class ExpireSnapshots {
  private static final Logger LOG = LoggerFactory.getLogger(ExpireSnapshots.class);

  /** A commit adds one or two snapshots, so this soon clears a backlog, and bounds the delay. */
  private static final int SNAPSHOTS_AT_ONCE = 50;

  private ExpireSnapshots() {}

  static void run(FileTable table) throws IOException {

    Snapshots snapshots = table.snapshots();
    long earliest = snapshots.earliestId();
    if (earliest == 0) {
      return;
    }
    Duration retention = table.retention();
    // Without the hint, each commit would list all snapshots.
    if (snapshots.earliestHint() != earliest) {
      snapshots.requireExpiredOrFuture(earliest - 1, retention);
      snapshots.markEarliest(earliest);
    }
    long kept = earliest;
    // A snapshot is current until the next one is made, so its retention counts from then.
    while (kept < earliest + SNAPSHOTS_AT_ONCE && snapshots.isOlderThan(kept + 1, retention)) {
      kept++;
    }
    if (kept == earliest) {
      return;
    }
    long until =
        SnapshotPins.READERS.pinned(table).filter(id -> id >= earliest).reduce(kept, Math::min);
    Optional<Snapshot> oldestKept = snapshots.find(until);
    if (until > earliest && oldestKept.isPresent()) {
      expire(table, earliest, oldestKept.get());
    }
  }

  /** A file that leaves the table never comes back, so no later snapshot needs what this lacks. */
  private static void expire(FileTable table, long earliest, Snapshot oldestKept)
      throws IOException {
    Snapshots snapshots = table.snapshots();
    Set<Path> needed = table.manifests().pathsOf(oldestKept);
    Set<Path> unused = new HashSet<>();
    for (long id = earliest; id < oldestKept.id; id++) {
      try {
        Optional<Snapshot> snapshot = snapshots.find(id);
        if (snapshot.isPresent()) {
          unused.addAll(table.manifests().pathsOf(snapshot.get()));
        }
      } catch (DamagedFileException e) {
        LOG.info("The files of an expired version of {} are left as orphans.", table, e);
      }
      // The snapshots go first, so that none is left without its files if this is cut short.
      if (!table.io().delete(snapshots.pathOf(id), false)
          && table.io().exists(snapshots.pathOf(id))) {
        throw new IOException(snapshots.pathOf(id) + " cannot be deleted.");
      }
    }
    snapshots.markEarliest(oldestKept.id);
    unused.removeAll(needed);
    unused.forEach(table.io()::deleteQuietly);
  }
}
