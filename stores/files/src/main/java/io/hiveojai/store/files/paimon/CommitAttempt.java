package io.hiveojai.store.files.paimon;

import io.hiveojai.store.files.fs.MetadataChecksum;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.SnapshotCommit;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.Instant;
import org.apache.paimon.utils.SnapshotLoader;
import org.apache.paimon.utils.SnapshotManager;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to create the snapshot with a given id. The snapshot is written as a draft and then
 * renamed, and this class can tell afterwards whether that took effect. It poses as Paimon's
 * catalog, which is how Paimon lets others load and publish its snapshots.
 */
public final class CommitAttempt extends CatalogEnvironment
    implements SnapshotCommit, SnapshotLoader {
  private static final long serialVersionUID = 1;

  public final long id;

  private final transient Snapshots snapshots;
  private final FileIO io;

  /** Both are set just before the rename. */
  private @Nullable Snapshot offered;

  private @Nullable Path draft;

  public CommitAttempt(PaimonTable table, long id) {
    super(null, null, null, null, null, null, false, false);
    snapshots = table.snapshots();
    io = table.io();
    this.id = id;
  }

  /** Returns false if another snapshot has the id. */
  public boolean publish(Snapshot snapshot) throws IOException {
    Path target = snapshots.pathOf(id);
    if (snapshot.id() != id || io.exists(target)) {
      return false;
    }
    Path file = target.createTempPath();
    try {
      io.writeFile(file, MetadataChecksum.JSON.addTo(snapshot.toJson()), false);
    } catch (IOException e) {
      io.deleteQuietly(file);
      throw e;
    }
    offered = snapshot;
    draft = file;
    return io.rename(file, target);
  }

  public boolean reachedRename() {
    return draft != null;
  }

  /**
   * Finds out whether a rename that reported a failure took effect, and fails if it cannot. A call
   * that timed out may still arrive, so the answer is no only once the draft has been deleted.
   */
  public boolean tookEffect() throws IOException {
    if (draft == null) {
      return false;
    }
    Optional<Snapshot> taken = snapshots.find(id);
    if (!taken.isPresent()) {
      if (io.delete(draft, false)) {
        return false;
      }
      taken = snapshots.find(id);
    }
    io.deleteQuietly(draft);
    return taken
        .orElseThrow(() -> new IOException("the draft of its snapshot could not be deleted"))
        .equals(offered);
  }

  @Override
  public SnapshotCommit snapshotCommit(SnapshotManager ignored) {
    return this;
  }

  @Override
  public boolean commit(
      String base, Snapshot snapshot, String branch, List<PartitionStatistics> statistics)
      throws IOException {
    return publish(snapshot);
  }

  @Override
  public void close() {}

  /** Without this, Paimon would take the latest id from the hint file, even from a damaged one. */
  @Override
  public SnapshotLoader snapshotLoader() {
    return this;
  }

  @Override
  public Optional<Snapshot> load() throws IOException {
    return snapshots.latest();
  }

  @Override
  public void rollback(Instant instant) {
    throw new UnsupportedOperationException("A commit never rolls a table back");
  }

  @Override
  public SnapshotLoader copyWithBranch(String branch) {
    return this;
  }
}
