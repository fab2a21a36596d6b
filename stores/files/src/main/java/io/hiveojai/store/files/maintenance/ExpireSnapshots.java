package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.Snapshots;
import io.hiveojai.store.files.read.SnapshotPins;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.paimon.Snapshot;

/** Deletes the snapshots that have outlived the retention, and the files that only they held. */
final class ExpireSnapshots {
  /** A commit adds one or two snapshots, so this soon clears a backlog, and bounds the delay. */
  private static final int SNAPSHOTS_AT_ONCE = 50;

  private ExpireSnapshots() {}

  static void run(PaimonTable table) throws IOException {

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
    if (oldestKept.isPresent()) {
      // Paimon deletes the manifests that this snapshot does not list, so check that its lists are
      // not damaged.
      table.manifests().filesAt(oldestKept.get());
      table.store().expireSnapshots(earliest, until);
    }
  }
}
