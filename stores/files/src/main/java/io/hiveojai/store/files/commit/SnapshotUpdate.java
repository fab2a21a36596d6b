package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import java.io.IOException;
import java.util.List;

/** What a commit does to the table's list of data files. */
public interface SnapshotUpdate {
  /** The staged files that the update may add. */
  List<DataFile> staged();

  /**
   * Changes the next snapshot, or leaves it as it is if nothing is left to do. If another commit
   * takes that snapshot's id first, this is called again for a later one.
   */
  void apply(NextSnapshot next) throws IOException;

  /** Whether it leaves the documents as they are, so that nothing is lost if it is dropped. */
  default boolean isUpkeep() {
    return false;
  }

  /** Whether the write's tasks have also compacted older files. */
  default boolean hasTaskCompactions() {
    return false;
  }
}
