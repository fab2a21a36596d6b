package io.hiveojai.store.files;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Version;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.io.IOUtils;
import org.apache.paimon.Snapshot;

/** A table's kept snapshots. */
final class History {
  private static final int COPY_BUFFER_BYTES = 1 << 16;

  private final TableFiles table;
  private final Snapshots snapshots;

  History(TableFiles table) {
    this.table = table;
    snapshots = table.snapshots();
  }

  List<Version> latest(int limit) throws IOException {
    List<Version> versions = new ArrayList<>();
    Optional<Snapshot> next = table.snapshot(table.latestSnapshotId());
    for (;
        next.isPresent() && versions.size() < limit;
        next = table.snapshot(next.get().id() - 1)) {
      if (!Snapshots.isLost(next.get())) {
        versions.add(versionOf(next.get()));
      }
    }
    return versions;
  }

  long at(Instant time) throws IOException {
    long earliest = snapshots.earliestId();
    Snapshot found = null;
    for (long low = Math.max(1, earliest), high = snapshots.latestId(); low <= high; ) {
      long middle = (low + high) >>> 1;
      Optional<Snapshot> snapshot = table.snapshot(middle);
      if (snapshot.isPresent() && snapshot.get().timeMillis() > time.toEpochMilli()) {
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
    return requireNotLost(found).id();
  }

  /** Whether only compactions have followed this write. */
  boolean endsWith(UUID write) throws IOException {
    Optional<Snapshot> last = table.snapshot(table.latestSnapshotId());
    while (last.isPresent() && last.get().commitKind() == Snapshot.CommitKind.COMPACT) {
      last = table.snapshot(last.get().id() - 1);
    }
    return last.isPresent() && last.get().commitUser().equals(write.toString());
  }

  /** Version 0 is the table as it was created. */
  void requireKept(long version) throws IOException {
    if (version != 0) {
      kept(version);
    }
  }

  Snapshot kept(long version) throws IOException {
    Optional<Snapshot> snapshot = table.snapshot(version);
    if (!snapshot.isPresent()) {
      throw notKept("version " + version);
    }
    return requireNotLost(snapshot.get());
  }

  private static Snapshot requireNotLost(Snapshot snapshot) throws IOException {
    if (Snapshots.isLost(snapshot)) {
      throw new IOException(
          "its version "
              + snapshot.id()
              + " was damaged, and 'hive-ojai verify --repair' set it aside.");
    }
    return snapshot;
  }

  /**
   * The files are copied: the expiry of the snapshot that replaced them would delete them. One
   * without checksums is written anew, which checks its pages and gives it checksums.
   */
  List<Part> stageCopy(long version, TableFiles into, WriteId write) throws IOException {
    requireKept(version);
    Lease lease = new Lease(table, version);
    PaimonStore target =
        into.store(
            into.volume().io(),
            new Staging(into, write).root(),
            into.schemas().latest(),
            Collections.emptyMap());
    Rewrite rewrite =
        new Rewrite(into, into.volume().io(), new Staging(into, write).root(), lease::renew);
    List<Part> parts = new ArrayList<>();
    for (List<DataFile> run : Overlap.runs(table.filesAt(version))) {
      List<DataFile> copies = new ArrayList<>();
      for (DataFile file : run) {
        lease.renew();
        if (!table.schemas().rowTypeOf(file).equals(into.schemas().rowTypeOf(file))) {
          throw new IOException("its columns differ from those of " + table.root());
        }
        if (file.hasChecksums()) {
          copies.add(copy(file, target));
        } else {
          copies.addAll(
              rewrite.of(
                  Collections.singletonList(file),
                  IdSet.ALL,
                  Projection.ALL,
                  Purpose.CHANGES,
                  file.stamp()));
        }
      }
      parts.add(Part.ofDocuments(copies));
    }
    return parts;
  }

  private static DataFile copy(DataFile file, PaimonStore target) throws IOException {
    String name = DataFile.newName(BatchSize.rowsFor(file), file.documentBytes);
    DataFile copy = new DataFile(target, file.bucket, file.meta.rename(name));
    try (InputStream in = DamagedFileException.reading(file.path, () -> new DataFileInput(file));
        OutputStream out = copy.io.newOutputStream(copy.path, false)) {
      IOUtils.copyBytes(in, out, COPY_BUFFER_BYTES, false);
    }
    return copy;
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
                    earliest.id(), versionOf(earliest).time(), latest)));
  }

  static Version versionOf(Snapshot snapshot) {
    Version.Cause cause = Version.Cause.WRITE;
    if (snapshot.commitKind() == Snapshot.CommitKind.COMPACT) {
      cause = Version.Cause.COMPACTION;
    } else if (snapshot.commitKind() == Snapshot.CommitKind.OVERWRITE) {
      cause = Version.Cause.OVERWRITE;
    }
    return new Version(snapshot.id(), Instant.ofEpochMilli(snapshot.timeMillis()), cause);
  }
}
