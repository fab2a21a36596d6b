package io.hiveojai.store.files.maintenance;

import com.google.common.collect.Iterables;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses what to rewrite without being asked. Scans pay for replaced rows, so a file is rewritten
 * once it has many. Look-ups and small scans pay for each file, so the files of neighbouring
 * commits are merged if they are alike in size, as size-tiered compaction does. That rewrites a
 * document only a few times as the files grow.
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

  /** A file is rewritten once one in this many of its rows has been replaced. */
  private static final int ROWS_PER_REPLACED = 4;

  /** Files that are rewritten anyway are merged until they make up this much work. */
  private static final long GROUP_BYTES = 16 << 20;

  private CompactionPolicy() {}

  /** Returns the groups of a bucket's files to merge, as far as the budget goes. */
  static List<List<DataFile>> choose(List<DataFile> files, long budget) {
    List<List<DataFile>> groups = new ArrayList<>();
    List<DataFile> tier = tierToMerge(files, budget);
    long left = budget - workOf(tier);
    if (!tier.isEmpty()) {
      groups.add(tier);
    }
    for (DataFile file : worthRewriting(files)) {
      // A small file waits to be merged with others.
      if (file.weight() > SMALL_BYTES && workOf(file) <= left && !tier.contains(file)) {
        groups.add(Collections.singletonList(file));
        left -= workOf(file);
      }
    }
    return groups;
  }

  /** Returns the files of as many commits and tasks as are worth merging within the budget. */
  private static List<DataFile> tierToMerge(List<DataFile> files, long budget) {
    List<List<DataFile>> runs = SortedRuns.byAge(files);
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
        commits.add(runs.get(last).get(0).snapshotId());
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
   * The files that are worth rewriting: those with the greatest share of replaced rows first, and
   * last those that are only of format 1.
   */
  static List<DataFile> worthRewriting(List<DataFile> files) {
    List<DataFile> worth = new ArrayList<>(files);
    worth.removeIf(
        file -> file.parquet == null && file.replacedRows() * ROWS_PER_REPLACED < file.rows);
    worth.sort(Comparator.comparingDouble(CompactionPolicy::liveShareOf));
    return worth;
  }

  /**
   * Groups files of one bucket that are all to be rewritten. Otherwise what is left of each would
   * get smaller with each rewrite, and the files would never get fewer.
   */
  static List<List<DataFile>> groupsOf(List<DataFile> files) {
    List<List<DataFile>> groups = new ArrayList<>();
    long work = GROUP_BYTES;
    // Neighbours in the order of ids give files that overlap few others.
    for (DataFile file : Iterables.concat(SortedRuns.sections(files))) {
      if (work >= GROUP_BYTES) {
        groups.add(new ArrayList<>());
        work = 0;
      }
      groups.get(groups.size() - 1).add(file);
      work += workOf(file);
    }
    return groups;
  }

  static long workOf(List<DataFile> files) {
    return files.stream().mapToLong(CompactionPolicy::workOf).sum();
  }

  /**
   * Estimates the work of rewriting a file, in bytes. Its size alone misleads if it compresses very
   * well, so the rows are counted too. A replaced row is decoded, but not written.
   */
  static long workOf(DataFile file) {
    long whole = Math.max(file.weight(), file.rows * LEAST_ROW_BYTES);
    return (long) Math.ceil((double) whole * (0.1 + 0.9 * liveShareOf(file)));
  }

  private static double liveShareOf(DataFile file) {
    return 1 - (double) file.replacedRows() / (double) file.rows;
  }
}
