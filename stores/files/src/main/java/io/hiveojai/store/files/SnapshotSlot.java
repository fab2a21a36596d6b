package io.hiveojai.store.files;

import java.util.List;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.RenamingSnapshotCommit;
import org.apache.paimon.catalog.SnapshotCommit;
import org.apache.paimon.operation.Lock;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.utils.SnapshotManager;

/** Lets Paimon commit only under the snapshot id that the commit was prepared for. */
final class SnapshotSlot extends CatalogEnvironment {
  private static final long serialVersionUID = 1;

  private final long snapshotId;

  SnapshotSlot(long snapshotId) {
    super(null, null, null, null, null, null, false, false);
    this.snapshotId = snapshotId;
  }

  @Override
  public SnapshotCommit snapshotCommit(SnapshotManager snapshots) {
    return new RenamingSnapshotCommit(snapshots, Lock.empty()) {
      @Override
      public boolean commit(
          String base, Snapshot snapshot, String branch, List<PartitionStatistics> statistics)
          throws Exception {
        return snapshot.id() == snapshotId && super.commit(base, snapshot, branch, statistics);
      }
    };
  }
}
