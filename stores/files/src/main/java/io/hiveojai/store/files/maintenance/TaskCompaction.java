package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The share of compaction that each task of a write takes on. After its own files, a task rewrites
 * about as many bytes of older files that are largely replaced. So the work keeps pace with loads
 * of any size, and none of it falls to the process that commits.
 */
public final class TaskCompaction {
  private static final Logger LOG = LoggerFactory.getLogger(TaskCompaction.class);

  /** A task that has written less leaves it all to the maintenance after the commit. */
  private static final long LEAST_WRITTEN_BYTES = 1 << 20;

  /**
   * A new row replaces at most one old one. A file is rewritten once a quarter of it is replaced,
   * which copies three rows for each of those.
   */
  private static final int BYTES_PER_WRITTEN_BYTE = 3;

  private TaskCompaction() {}

  /** Returns the merges that it has staged. A failure is logged, and does not fail the write. */
  public static List<StagedFiles.Rewrite> run(
      FileTable table, WriteId write, List<DataFile> written, Runnable heartbeat) {
    List<StagedFiles.Rewrite> rewrites = new ArrayList<>();
    long left = BYTES_PER_WRITTEN_BYTE * DataFile.weightOf(written);
    try {
      if (write.overwrites()
          || DataFile.weightOf(written) < LEAST_WRITTEN_BYTES
          || SnapshotPins.COMPACTIONS.pinned(table).findAny().isPresent()) {
        return rewrites;
      }
      long version = table.latestSnapshotId();
      List<DataFile> files = table.filesAt(version);
      Runnable pin = new PinRenewer(table, version, SnapshotPins.READERS, heartbeat);
      Compactor compactor = new Compactor(table, write, pin);
      List<DataFile> claimed = new ArrayList<>();
      for (DataFile file : CompactionPolicy.worthRewriting(files)) {
        if (left > 0 && new DataFileStaging(table, write).claim(file)) {
          left -= CompactionPolicy.workOf(file);
          claimed.add(file);
        }
      }
      for (List<DataFile> own : SortedRuns.buckets(claimed)) {
        List<DataFile> bucket = SortedRuns.inBucket(files, own.get(0).bucket);
        for (List<DataFile> group : CompactionPolicy.groupsOf(own)) {
          rewrites.add(compactor.rewrite(version, group, bucket, /* jobIsRunning= */ false));
        }
      }
    } catch (IOException | RuntimeException e) {
      OutOfMemory.rethrowFrom(e);
      LOG.warn("Cannot compact {}; a later write will try again.", table, e);
    }
    return rewrites;
  }
}
