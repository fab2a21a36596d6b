package io.hiveojai.store.files;

import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A heartbeat that also keeps a snapshot pinned while a task reads it. A reader pins nothing until
 * its snapshot has been out of date for a while. The retention protects it until then, so an
 * ordinary query writes no file.
 */
final class Lease implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

  /** Well within the shortest retention. */
  private static final Duration INTERVAL = Duration.ofMinutes(10);

  private final TableFiles table;
  private final long snapshotId;
  private final Notices kind;
  private final Runnable heartbeat;
  private long dueNanos = System.nanoTime();

  Lease(TableFiles table, long snapshotId, Notices kind, Runnable heartbeat) {
    this.table = table;
    this.snapshotId = snapshotId;
    this.kind = kind;
    this.heartbeat = heartbeat;
  }

  /** Cheap enough to call for every batch. */
  @Override
  public void run() {
    if (System.nanoTime() - dueNanos >= 0) {
      dueNanos = System.nanoTime() + INTERVAL.toNanos();
      try {
        if (kind == Notices.COMPACTIONS) {
          kind.pin(table, snapshotId);
        }
        // A compaction is a reader too.
        if (table.snapshots().isOlderThan(snapshotId + 1, INTERVAL)) {
          Notices.READERS.pin(table, snapshotId);
        }
      } catch (IOException | RuntimeException e) {
        OutOfMemory.rethrowFrom(e);
        LOG.info(
            "Cannot pin a snapshot of {}, so only the retention protects it.", table.root(), e);
      }
    }
    heartbeat.run();
  }
}
