package io.hiveojai.store.files.maintenance;

import io.hiveojai.store.files.commit.AppendFiles;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses the runs to merge after a commit, as size-tiered compaction does. They must be neighbours
 * in age and alike in size, so that a document is rewritten only a few times as the runs grow.
 */
final class CompactionPolicy {
  /** Runs are merged once they come from this many commits. */
  private static final int COMMITS = 4;

  /** The runs of a single commit are cheaper to merge at read time, unless they are this many. */
  private static final int RUNS_OF_ONE_LOAD = 16;

  private static final int MOST_RUNS = 64;

  /** Rewriting less than this costs next to nothing, whatever it is merged with. */
  private static final long SMALL_BYTES = 256 << 10;

  private static final long LEAST_ROW_BYTES = 16;
  private static final long LEAST_FULL_FILE_BYTES = 32 << 20;

  private CompactionPolicy() {}

  /** Returns the files of as many of a bucket's runs as are worth merging within the budget. */
  static List<DataFile> choose(List<DataFile> files, long budget) {
    List<List<DataFile>> runs = SortedRuns.runs(files);
    long[] sizes = runs.stream().mapToLong(CompactionPolicy::workOf).toArray();
    List<List<DataFile>> best = Collections.emptyList();
    for (int first = runs.size() - 1; first >= 0; first--) {
      Set<Long> commits = new HashSet<>();
      long total = 0;
      long largest = 0;
      for (int last = first;
          last < Math.min(runs.size(), first + MOST_RUNS) && total + sizes[last] <= budget;
          last++) {
        total += sizes[last];
        largest = Math.max(largest, sizes[last]);
        commits.add(AppendFiles.snapshotOf(runs.get(last).get(0)));
        int count = last - first + 1;
        if (count > best.size()
            && (commits.size() >= COMMITS || count >= RUNS_OF_ONE_LOAD)
            && largest <= Math.max(SMALL_BYTES, total - largest)) {
          best = runs.subList(first, last + 1);
        }
      }
    }
    return best.stream().flatMap(List::stream).collect(Collectors.toList());
  }

  /**
   * Estimates the work of rewriting files, in bytes. Their size alone misleads if they compress
   * very well, so the rows are counted too, and so are the files that were full: all but the last
   * of a run.
   */
  static long workOf(List<DataFile> files) {
    int fullFiles = files.size() - SortedRuns.runs(files).size();
    return Math.max(
        DataFile.weightOf(files),
        Math.max(DataFile.rowsOf(files) * LEAST_ROW_BYTES, fullFiles * LEAST_FULL_FILE_BYTES));
  }
}
