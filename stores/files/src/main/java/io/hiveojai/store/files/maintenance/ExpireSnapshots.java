package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.TableMemory;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.RestoreRecords;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.Snapshots;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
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

  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  private ExpireSnapshots() {}

  /** Whether the last run that finished was an hour ago, or a quarter of a short retention. */
  static boolean isDue(FileTable table) throws IOException {
    TableMemory memory = table.memory();
    if (memory.takeBacklog()) {
      return true;
    } else if (memory.mayNeedCleanUp()) {
      long pause =
          Math.min(LONGEST_PAUSE.toMillis(), table.lastSeenOptions().retention().toMillis() / 4);
      memory.needsNoCleanUpUntil(table.snapshots().earliestMarkedMillis() + pause);
    }
    return memory.mayNeedCleanUp();
  }

  static void run(FileTable cached) throws IOException {
    // A repair may have rewritten a snapshot since it was cached.
    FileTable table = cached.uncached();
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
    long until =
        kept == earliest
            ? kept
            : SnapshotPins.READERS
                .pinned(table)
                .filter(id -> id >= earliest)
                .reduce(kept, Math::min);
    Optional<Snapshot> oldestKept = until > earliest ? snapshots.find(until) : Optional.empty();
    if (oldestKept.isPresent()) {
      expire(table, earliest, oldestKept.get());
    } else if (until == earliest && table.fs().isObjectStore()) {
      // The hint's time tells every process when to look again.
      snapshots.markEarliest(earliest);
    }
    if (until == earliest + SNAPSHOTS_AT_ONCE) {
      cached.memory().noteBacklog();
    }
  }

  /** Only a restore brings a file back, so no other later snapshot needs what this one lacks. */
  private static void expire(FileTable table, long earliest, Snapshot oldestKept)
      throws IOException {
    Snapshots snapshots = table.snapshots();
    Set<Path> needed = table.manifests().pathsOf(oldestKept);
    Set<Path> unused = new HashSet<>();
    Set<String> writes = new HashSet<>(Collections.singleton(oldestKept.write));
    for (long id = earliest; id < oldestKept.id; id++) {
      try {
        Optional<Snapshot> snapshot = snapshots.find(id);
        if (snapshot.isPresent()) {
          writes.add(snapshot.get().write);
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
    RestoreRecords records = new RestoreRecords(table);
    Set<String> restored = records.namesExcept(writes);
    // A process that has expired further may have deleted a record. The files of that restore are
    // then in the earliest snapshot, if any version still needs them.
    for (long id = oldestKept.id; id > 0 && !snapshots.exists(id); ) {
      id = snapshots.earliestId();
      Optional<Snapshot> next = snapshots.find(id);
      if (next.isPresent()) {
        unused.removeAll(table.manifests().pathsOf(next.get()));
      }
      restored.addAll(records.namesExcept(writes));
    }
    unused.removeIf(file -> restored.contains(file.getName()));
    unused.forEach(table.io()::deleteQuietly);
  }
}
