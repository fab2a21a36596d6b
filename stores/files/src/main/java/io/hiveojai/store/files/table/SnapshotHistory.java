package io.hiveojai.store.files.table;

import io.hiveojai.store.Version;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Finds a table's versions by number or by time, and explains why one cannot be read. */
public final class SnapshotHistory {

  private final FileTable table;
  private final Snapshots snapshots;

  /** What a search for the snapshot of a write has found. */
  public enum Finding {
    PRESENT,
    ABSENT,
    /** Some of the snapshots to search have expired. */
    UNKNOWN
  }

  public SnapshotHistory(FileTable table) {
    this.table = table;
    snapshots = table.snapshots();
  }

  public List<Version> latest(int limit) throws IOException {
    List<Version> versions = new ArrayList<>();
    Optional<Snapshot> next = table.snapshot(table.latestSnapshotId());
    for (; next.isPresent() && versions.size() < limit; next = table.snapshot(next.get().id - 1)) {
      if (!next.get().isLost()) {
        versions.add(versionOf(next.get()));
      }
    }
    return versions;
  }

  public long at(Instant time) throws IOException {
    long earliest = snapshots.earliestId();
    Snapshot found = null;
    for (long low = Math.max(1, earliest), high = snapshots.latestId(); low <= high; ) {
      long middle = (low + high) >>> 1;
      Optional<Snapshot> snapshot = table.snapshot(middle);
      if (snapshot.isPresent() && snapshot.get().timeMillis > time.toEpochMilli()) {
        high = middle - 1;
      } else {
        found = snapshot.orElse(null);
        low = middle + 1;
      }
    }
    if (found == null) {
      snapshots.requireExpiredOrFuture(earliest - 1, table.retention());
      throw notKept("version as of " + time);
    }
    return requireNotLost(found).id;
  }

  /** Searches the snapshots after {@code after}, up to {@code last}, for one of a write. */
  public Finding search(UUID write, long after, long last) throws IOException {
    for (long id = last; id > after; id--) {
      Optional<Snapshot> snapshot = table.snapshot(id);
      if (!snapshot.isPresent()) {
        return Finding.UNKNOWN;
      } else if (snapshot.get().write.equals(write.toString())) {
        return Finding.PRESENT;
      }
    }
    return Finding.ABSENT;
  }

  /** Whether this write is the table's latest, apart from compactions. */
  public boolean endsWith(UUID write) throws IOException {
    Optional<Snapshot> last = table.snapshot(table.latestSnapshotId());
    while (last.isPresent() && last.get().kind == Snapshot.Kind.COMPACT) {
      last = table.snapshot(last.get().id - 1);
    }
    return last.isPresent() && last.get().write.equals(write.toString());
  }

  /** Version 0, the table as it was created, has no snapshot and can always be read. */
  public void requireKept(long version) throws IOException {
    if (version != 0) {
      kept(version);
    }
  }

  public Snapshot kept(long version) throws IOException {
    Optional<Snapshot> snapshot = table.snapshot(version);
    if (!snapshot.isPresent()) {
      throw notKept("version " + version);
    }
    return requireNotLost(snapshot.get());
  }

  private static Snapshot requireNotLost(Snapshot snapshot) throws IOException {
    if (snapshot.isLost()) {
      throw new IOException(
          "its version "
              + snapshot.id
              + " was damaged, and 'hive-ojai verify --repair' set it aside.");
    }
    return snapshot;
  }

  private IOException notKept(String what) throws IOException {
    long latest = snapshots.latestId();
    Snapshot earliest = snapshots.find(snapshots.earliestId()).orElse(null);
    return new IOException(
        "it keeps no "
            + what
            + ". "
            + (earliest == null
                ? "Nothing has been written to it."
                : String.format(
                    "Its versions run from %s, of %s, to %s; any earlier ones have expired.",
                    earliest.id, versionOf(earliest).time(), latest)));
  }

  public static Version versionOf(Snapshot snapshot) {
    Version.Cause cause = Version.Cause.WRITE;
    if (snapshot.kind == Snapshot.Kind.COMPACT) {
      cause = Version.Cause.COMPACTION;
    } else if (snapshot.kind == Snapshot.Kind.OVERWRITE) {
      cause = Version.Cause.OVERWRITE;
    }
    return new Version(snapshot.id, Instant.ofEpochMilli(snapshot.timeMillis), cause);
  }
}
