package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.read.SplitPlanner;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * The compaction that a user asks for. It rewrites all files that overlap, are small, have replaced
 * rows or are out of date, in as many tasks as their size calls for.
 */
public final class FullCompaction {
  private static final long SMALL_FILE_BYTES = 8 << 20;

  private FullCompaction() {}

  /** Returns at least one split, so that a task runs and its commit removes the snapshot pin. */
  public static List<Split> plan(FileTable table, long splitBytes) throws IOException {
    long snapshotId = table.latestSnapshotId();
    SnapshotPins.COMPACTIONS.pin(table, snapshotId);
    IndexWriter indexes = new IndexWriter(table.options().indexes());
    List<Split> splits = new ArrayList<>();
    for (List<DataFile> bucket : SortedRuns.buckets(table.filesAt(snapshotId))) {
      for (List<DataFile> group : groupsToMerge(bucket, indexes)) {
        splits.addAll(new SplitPlanner(snapshotId, group, group, Filter.ALL).plan(splitBytes));
      }
    }
    if (splits.isEmpty()) {
      List<DataFile> none = Collections.emptyList();
      splits.add(
          new ScanTask(new ScanTask.Group(snapshotId, 1), 0, none, none, Filter.ALL).toSplit(0, 0));
    }
    return splits;
  }

  public static StagedPart stage(FileTable table, WriteId write, ScanTask task, Runnable heartbeat)
      throws IOException {
    Runnable pin =
        new PinRenewer(table, task.group.snapshotId, SnapshotPins.COMPACTIONS, heartbeat);
    StagedFiles.Rewrite rewrite = new Compactor(table, write, pin).rewrite(task);
    return new StagedFiles(Collections.emptyList(), Collections.singletonList(rewrite)).encode();
  }

  /** A large file that needs no change is left alone. The files between two such form a group. */
  private static List<List<DataFile>> groupsToMerge(List<DataFile> bucket, IndexWriter indexes) {
    Predicate<DataFile> outdated =
        file ->
            file.hasReplacedRows()
                || file.deletions > 0
                || file.parquet != null
                || indexes.isOutdated(file);
    List<List<DataFile>> groups = new ArrayList<>();
    groups.add(new ArrayList<>());
    for (List<DataFile> section : SortedRuns.sections(bucket)) {
      DataFile first = section.get(0);
      if (section.size() == 1 && first.weight() >= SMALL_FILE_BYTES && !outdated.test(first)) {
        groups.add(new ArrayList<>());
      } else {
        groups.get(groups.size() - 1).addAll(section);
      }
    }
    // The files of one task are small only if their layouts differ, and would come out small again.
    groups.removeIf(
        group -> SortedRuns.byAge(group).size() < 2 && group.stream().noneMatch(outdated));
    return groups;
  }
}
