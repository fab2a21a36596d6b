package io.hiveojai.store.files.commit;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.write.StagedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Commits a compaction: it replaces files with those that were merged from them. If an overwrite or
 * another compaction has already removed an old file, that merge is dropped.
 */
public final class RewriteFiles implements SnapshotUpdate {
  /** The merges that are complete, each as its tasks. */
  private final List<Collection<StagedFiles.Rewrite>> merges = new ArrayList<>();

  /**
   * Collects the tasks' results. A group's files are replaced only if all of its tasks reported.
   */
  public RewriteFiles(List<StagedFiles> parts) {
    Map<String, Map<Integer, StagedFiles.Rewrite>> groups = new HashMap<>();
    for (StagedFiles part : parts) {
      for (StagedFiles.Rewrite rewrite : part.rewrites) {
        ScanTask task = rewrite.input;
        Map<Integer, StagedFiles.Rewrite> arrived =
            groups.computeIfAbsent(task.group.name, name -> new HashMap<>());
        if (arrived.putIfAbsent(task.index, rewrite) == null
            && arrived.size() == task.group.tasks) {
          merges.add(arrived.values());
        }
      }
    }
  }

  public static RewriteFiles ofJob(List<StagedFiles> parts, CommitMode mode) throws IOException {
    if (mode == CommitMode.OVERWRITE || !parts.stream().allMatch(StagedFiles::isOfCompaction)) {
      throw new IOException("a compaction cannot overwrite the table or add documents to it.");
    }
    return new RewriteFiles(parts);
  }

  @Override
  public List<DataFile> staged() {
    return merges.stream()
        .flatMap(Collection::stream)
        .flatMap(task -> task.output.stream())
        .collect(Collectors.toList());
  }

  @Override
  public boolean isUpkeep() {
    return true;
  }

  @Override
  public void apply(NextSnapshot next) {
    for (Collection<StagedFiles.Rewrite> tasks : merges) {
      List<DataFile> before = new ArrayList<>();
      List<DataFile> after = new ArrayList<>();
      for (StagedFiles.Rewrite task : tasks) {
        before.addAll(task.input.files);
        after.addAll(task.output);
      }
      StagedFiles.Rewrite any = tasks.iterator().next();
      next.replace(before, after, any.input.group.snapshotId, any.keptDeletions);
    }
  }
}
