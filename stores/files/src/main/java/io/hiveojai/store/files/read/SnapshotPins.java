package io.hiveojai.store.files.read;

import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.table.FileTable;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.LongStream;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/**
 * The two kinds of pin by which long jobs tell table maintenance what they need. A pin is an empty
 * file named by a snapshot's id. It lapses unless renewed, as a job that dies cannot remove it.
 */
public enum SnapshotPins {
  /** The snapshot is being read, and must not expire. */
  READERS("reading", Duration.ofDays(1)),

  /** A job is compacting the snapshot's files, so other compactions leave them alone. */
  COMPACTIONS("compacting", Duration.ofMinutes(30));

  private final String folder;
  private final Duration validFor;

  SnapshotPins(String folder, Duration validFor) {
    this.folder = folder;
    this.validFor = validFor;
  }

  public void pin(FileTable table, long snapshotId) throws IOException {
    table.io().writeFile(new Path(table.root(), folder + "/" + snapshotId), "", true);
  }

  public void unpin(FileTable table, long snapshotId) {
    table.io().deleteQuietly(new Path(table.root(), folder + "/" + snapshotId));
  }

  /** Returns the ids of the pinned snapshots, and deletes the pins that have lapsed. */
  public LongStream pinned(FileTable table) throws IOException {
    LongStream.Builder ids = LongStream.builder();
    for (FileStatus pin : table.fs().listIfAny(new Path(table.root(), folder))) {
      if (Age.of(pin).compareTo(validFor) > 0) {
        table.io().deleteQuietly(pin.getPath());
      } else if (pin.getPath().getName().matches("\\d{1,18}")) {
        ids.add(Long.parseLong(pin.getPath().getName()));
      }
    }
    return ids.build();
  }
}
