package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.PaimonCommit;
import java.io.IOException;
import java.util.List;

/** What a commit does to the table's list of data files. */
public interface SnapshotUpdate {
  /** The staged files that the update may add. */
  List<DataFile> staged();

  /**
   * Commits the update as the snapshot with this id, or commits nothing if nothing is left to do.
   * If another commit takes the id first, this is called again with a later id.
   */
  void apply(PaimonCommit commit, long snapshotId) throws IOException;

  /** Called once the last {@link #apply} is known to have succeeded. */
  default void cleanUp() {}
}
