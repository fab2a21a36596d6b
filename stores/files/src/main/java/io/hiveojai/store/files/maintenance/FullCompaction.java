package io.hiveojai.store.files.maintenance;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.read.SplitPlanner;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The compaction that a user asks for. It merges all overlapping and small files, in as many tasks
 * as their size calls for. {@code RewriteFiles} commits the result.
 */
public final class FullCompaction {
  private static final long SMALL_FILE_BYTES = 8 << 20;

  private FullCompaction() {}

  /** Returns at least one split, so that a task runs and its commit removes the snapshot pin. */
  public static List<Split> plan(PaimonTable table, long splitBytes) throws IOException {
    long snapshotId = table.latestSnapshotId();
    SnapshotPins.COMPACTIONS.pin(table, snapshotId);
    List<Split> splits = new ArrayList<>();
    for (List<DataFile> bucket : SortedRuns.buckets(table.filesAt(snapshotId))) {
      for (List<DataFile> group : groupsToMerge(bucket)) {
        splits.addAll(SplitPlanner.plan(snapshotId, group, Filter.ALL, splitBytes));
      }
    }
    if (splits.isEmpty()) {
      ScanTask.Group none = new ScanTask.Group(snapshotId, "", 0, 0);
      splits.add(new ScanTask(none, 0, Collections.emptyList(), Filter.ALL).toSplit(0));
    }
    return splits;
  }

  /** Deletions are dropped, because a task has every file that holds an id of its range. */
  public static StagedPart stage(
      PaimonTable table, WriteId write, ScanTask task, Runnable heartbeat) throws IOException {
    Runnable pin =
        new PinRenewer(table, task.group.snapshotId, SnapshotPins.COMPACTIONS, heartbeat);
    RunRewriter rewriter = new DataFileStaging(table, write).newRewriter(pin);
    List<DataFile> merged =
        rewriter.rewrite(task.files, task.filter.ids(), Projection.ALL, ReadMode.WITH_IDS);
    merged.replaceAll(file -> file.withSequenceNumber(task.group.maxSequenceNumber));
    return new StagedFiles(merged, task).encode();
  }

  /** A large file that overlaps no other is left alone. The files between two such form a group. */
  private static List<List<DataFile>> groupsToMerge(List<DataFile> bucket) {
    List<List<DataFile>> groups = new ArrayList<>();
    groups.add(new ArrayList<>());
    for (List<DataFile> section : SortedRuns.sections(bucket)) {
      if (section.size() == 1 && section.get(0).bytes() >= SMALL_FILE_BYTES) {
        groups.add(new ArrayList<>());
      } else {
        groups.get(groups.size() - 1).addAll(section);
      }
    }
    // The files of one run are small only if they compress well, and would come out small again.
    groups.removeIf(group -> SortedRuns.runs(group).size() < 2);
    return groups;
  }
}
