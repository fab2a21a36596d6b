package io.hiveojai.store.files.table;

import io.hiveojai.store.files.fs.MetadataChecksum;
import java.io.IOException;
import java.util.Optional;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to create a snapshot's file, unless it exists. The snapshot is written as a draft and
 * then renamed, and this class can tell afterwards whether that took effect.
 */
public final class CommitAttempt {
  private final Snapshots snapshots;
  private final FileIO io;
  private final Snapshot snapshot;

  /** It is set just before the rename. */
  private @Nullable Path draft;

  public CommitAttempt(FileTable table, Snapshot snapshot) {
    snapshots = table.snapshots();
    io = table.io();
    this.snapshot = snapshot;
  }

  /** Returns false if another snapshot has the id. */
  public boolean publish() throws IOException {
    Path target = snapshots.pathOf(snapshot.id);
    if (io.exists(target)) {
      return false;
    }
    Path file = target.createTempPath();
    try {
      io.writeFile(file, MetadataChecksum.addTo(snapshot.json.toString()), false);
    } catch (IOException e) {
      io.deleteQuietly(file);
      throw e;
    }
    draft = file;
    return io.rename(file, target);
  }

  /**
   * Finds out whether a rename that reported a failure took effect, and fails if it cannot. A call
   * that timed out may still arrive, so the answer is no only once the draft has been deleted.
   */
  public boolean tookEffect() throws IOException {
    if (draft == null) {
      return false;
    }
    Optional<Snapshot> taken = snapshots.find(snapshot.id);
    if (!taken.isPresent()) {
      if (io.delete(draft, false)) {
        return false;
      }
      taken = snapshots.find(snapshot.id);
    }
    io.deleteQuietly(draft);
    Snapshot found =
        taken.orElseThrow(() -> new IOException("the draft of its snapshot could not be deleted"));
    return found.write.equals(snapshot.write) && found.timeMillis == snapshot.timeMillis;
  }
}
