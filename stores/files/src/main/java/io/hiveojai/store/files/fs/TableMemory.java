package io.hiveojai.store.files.fs;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What this process has last seen of one table. On an object store it saves requests: to learn that
 * a known snapshot or schema is still the latest, it is enough to find that the next one is absent.
 */
public final class TableMemory {
  /**
   * The next snapshot is also absent once it has expired. It cannot be written and expire within
   * this time, or within half of the retention if that is shorter.
   */
  private static final Duration TRUSTED_FOR = Duration.ofMinutes(1);

  private final Set<UUID> unsettledWrites = ConcurrentHashMap.newKeySet();
  private Duration trustedFor = Duration.ZERO;
  private long snapshotId = -1;
  private long verifiedNanos;
  private long schemaId = -1;
  private long cleanUpDueMillis;
  private boolean backlog;

  /** The highest snapshot id that was seen, unless the files were last checked too long ago. */
  public synchronized OptionalLong recentSnapshotId() {
    return snapshotId >= 0 && System.nanoTime() - verifiedNanos < trustedFor.toNanos()
        ? OptionalLong.of(snapshotId)
        : OptionalLong.empty();
  }

  /** Notes the result of a full search for the latest snapshot, which began at this time. */
  public synchronized void verifiedSnapshot(long id, long sinceNanos) {
    verifiedNanos = sinceNanos;
    snapshotId = id;
  }

  public synchronized void committed(long id) {
    if (snapshotId >= 0) {
      snapshotId = Math.max(snapshotId, id);
    }
  }

  public synchronized OptionalLong schemaId() {
    return schemaId >= 0 ? OptionalLong.of(schemaId) : OptionalLong.empty();
  }

  public synchronized void sawSchema(long id, Duration retention) {
    if (id > schemaId) {
      schemaId = id;
      Duration half = retention.dividedBy(2);
      trustedFor = half.compareTo(TRUSTED_FOR) < 0 ? half : TRUSTED_FOR;
      cleanUpDueMillis = 0;
    }
  }

  public synchronized boolean mayNeedCleanUp() {
    return System.currentTimeMillis() >= cleanUpDueMillis;
  }

  public synchronized void needsNoCleanUpUntil(long epochMillis) {
    cleanUpDueMillis = epochMillis;
  }

  /** Notes that a clean-up has left work for the next one. */
  public synchronized void noteBacklog() {
    backlog = true;
  }

  /** Returns whether that was noted since the last call. */
  public synchronized boolean takeBacklog() {
    boolean noted = backlog;
    backlog = false;
    return noted;
  }

  /** The writes whose snapshots may have been created, or may yet be. */
  public Set<UUID> unsettledWrites() {
    return unsettledWrites;
  }

  /** After a failure, as the table may have been repaired or replaced by a copy. */
  public synchronized void forgetFiles() {
    snapshotId = -1;
    schemaId = -1;
  }
}
