package io.hiveojai.store.files.read;

import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.table.FileTable;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A heartbeat that also keeps a snapshot pinned while a task reads it. A reader pins nothing until
 * its snapshot has been out of date for a while. The retention protects it until then, so an
 * ordinary query writes no file.
 */
public final class PinRenewer implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(PinRenewer.class);

  /** Well within the shortest retention. */
  private static final Duration INTERVAL = Duration.ofMinutes(10);

  private final FileTable table;
  private final long snapshotId;
  private final SnapshotPins kind;
  private final Runnable heartbeat;
  private long dueNanos = System.nanoTime();

  public PinRenewer(FileTable table, long snapshotId, SnapshotPins kind, Runnable heartbeat) {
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
        if (kind == SnapshotPins.COMPACTIONS) {
          kind.pin(table, snapshotId);
        }
        // A compaction is a reader too.
        if (!table.snapshots().wasJustLatest(snapshotId)
            && table.snapshots().isOlderThan(snapshotId + 1, INTERVAL)) {
          SnapshotPins.READERS.pin(table, snapshotId);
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
