package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.fs.Age;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.RestoreRecords;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.Snapshots;
import io.hiveojai.store.files.write.DataFileStaging;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/** Deletes the staging folders, data files and manifests that failed writes have left behind. */
final class OrphanFileCleaner {
  /** Hive does not tell a storage handler that a write has failed, so only its age shows that. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

  private static final Duration INTERVAL = Duration.ofDays(1);

  private OrphanFileCleaner() {}

  static void run(FileTable table) throws IOException {
    FileIO io = table.io();
    for (FileStatus staging : table.fs().listIfAny(DataFileStaging.parentIn(table))) {
      if (table.fs().ageOf(staging).compareTo(ABANDONED_AFTER) > 0) {
        io.deleteDirectoryQuietly(staging.getPath());
      }
    }
    Path marker = TableFolder.cleanUpMarkerIn(table.root());
    if (io.exists(marker)
        ? Age.of(io.getFileStatus(marker)).compareTo(INTERVAL) > 0
        : table.latestSnapshotId() > 0) {
      io.writeFile(marker, "", true);
      deleteOrphans(table);
    }
  }

  /**
   * Deletes only files much older than the earliest snapshot. No later snapshot can have added such
   * a file, so there is no need to read every snapshot to know whether it is in use.
   */
  private static void deleteOrphans(FileTable table) throws IOException {
    Snapshots snapshots = table.snapshots();
    Snapshot earliest = snapshots.find(snapshots.earliestId()).orElse(null);
    Snapshot latest = snapshots.latest().orElse(null);
    if (earliest == null || latest == null) {
      return;
    }
    // The file system's clock may differ from the committer's, and a copy has new file times.
    FileStatus status = table.io().getFileStatus(snapshots.pathOf(earliest.id));
    Duration age = Age.of(Math.min(earliest.timeMillis, status.getModificationTime()));
    Duration orphanAge = age.plus(ABANDONED_AFTER).plus(INTERVAL);
    List<FileStatus> old = table.listManifestsAndDataFiles();
    old.removeIf(file -> Age.of(file).compareTo(orphanAge) < 0);
    RestoreRecords restores = new RestoreRecords(table);
    restores.deleteOlderThan(orphanAge);
    Set<String> used = restores.namesExcept(Collections.emptySet());
    // Once another process has expired this snapshot, it may have deleted a record that counts
    // here.
    if (!old.isEmpty() && snapshots.exists(earliest.id)) {
      table.manifests().pathsOf(earliest).forEach(file -> used.add(file.getName()));
      table.manifests().pathsOf(latest).forEach(file -> used.add(file.getName()));
      old.removeIf(file -> used.contains(file.getPath().getName()));
      old.forEach(file -> table.io().deleteQuietly(file.getPath()));
    }
  }
}
