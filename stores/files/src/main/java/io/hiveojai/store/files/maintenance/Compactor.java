package io.hiveojai.store.files.maintenance;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.read.ReplacedRows;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Stages the merges of one write or one compaction. */
final class Compactor {
  private final RunRewriter rewriter;

  Compactor(FileTable table, WriteId write, Runnable heartbeat) {
    DataFileStaging staging = new DataFileStaging(table, write);
    rewriter = new RunRewriter(table, () -> staging.newWriter(heartbeat), heartbeat);
  }

  /** Merges the files of a task that has every file in its range of ids. */
  StagedFiles.Rewrite rewrite(ScanTask task) throws IOException {
    return rewrite(task, ReadMode.WITH_IDS);
  }

  /**
   * Merges some of the files that a snapshot has in one bucket.
   *
   * @param jobIsRunning whether a compaction is running that does not know of recent deletions
   */
  StagedFiles.Rewrite rewrite(
      long snapshotId, List<DataFile> files, List<DataFile> bucket, boolean jobIsRunning)
      throws IOException {
    List<DataFile> others = new ArrayList<>(bucket);
    others.removeAll(files);
    List<DataFile> withDeletions = new ArrayList<>(files);
    withDeletions.removeIf(file -> file.deletions == 0);
    boolean needed = jobIsRunning || !ReplacedRows.lackingMarks(others, withDeletions).isEmpty();
    ScanTask.Group group = new ScanTask.Group(snapshotId, 1);
    return rewrite(
        new ScanTask(group, 0, files, ReplacedRows.newerThan(files, bucket), Filter.ALL),
        needed ? ReadMode.WITH_DELETIONS : ReadMode.WITH_IDS);
  }

  private StagedFiles.Rewrite rewrite(ScanTask task, ReadMode mode) throws IOException {
    List<DataFile> merged =
        rewriter.rewrite(task.files, task.newer, task.filter, Projection.ALL, mode);
    return new StagedFiles.Rewrite(task, merged, mode == ReadMode.WITH_DELETIONS);
  }
}
