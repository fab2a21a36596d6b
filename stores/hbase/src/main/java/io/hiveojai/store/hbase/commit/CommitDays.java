package io.hiveojai.store.hbase.commit;

import io.hiveojai.store.hbase.layout.HBaseLayout;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The last version of each recent day on which a table had a commit. Immutable.
 *
 * <p>HBase keeps deletion markers for only a week, so a very long write could miss a conflict.
 * Versions are times, so these tell whether a commit since the write began is that old.
 */
final class CommitDays {
  /** A day less than HBase keeps deletions, since only the last commit of each day is known. */
  static final Duration LONGEST_WRITE = HBaseLayout.RETENTION.minusDays(1);

  static final CommitDays NONE = new CommitDays(new TreeSet<>());

  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  private final NavigableSet<Long> versions;

  private CommitDays(NavigableSet<Long> versions) {
    this.versions = versions;
  }

  CommitDays with(long version) {
    NavigableSet<Long> kept = new TreeSet<>(versions);
    kept.removeIf(earlier -> earlier / DAY_MILLIS == version / DAY_MILLIS);
    kept.add(version);
    // Of the versions that are too old, the newest is enough to refuse a write.
    Long newestOld = kept.lower(version - LONGEST_WRITE.toMillis());
    return new CommitDays(newestOld == null ? kept : kept.tailSet(newestOld, true));
  }

  boolean mayHaveForgottenSince(long version, long nowMillis) {
    Long next = versions.higher(version);
    return next != null && next < nowMillis - LONGEST_WRITE.toMillis();
  }

  void write(DataOutput out) throws IOException {
    for (long version : versions) {
      out.writeLong(version);
    }
  }

  /** Reads to the end of the stream, where a table of the first release has nothing. */
  static CommitDays read(DataInputStream in) throws IOException {
    NavigableSet<Long> versions = new TreeSet<>();
    while (in.available() > 0) {
      versions.add(in.readLong());
    }
    return new CommitDays(versions);
  }
}
