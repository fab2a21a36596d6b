package io.hiveojai.store.files.format;

import io.hiveojai.store.id.IdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds those of some files whose ids overlap another file's, by a binary search in each sorted
 * run. A table that is only appended to has many files in one run, so comparing all pairs would be
 * slow.
 */
public final class OverlapSearch {
  private final List<List<DataFile>> runs;

  /** The files are of one bucket. */
  public OverlapSearch(List<DataFile> files) {
    runs = SortedRuns.runs(files);
  }

  public List<DataFile> overlapping(DataFile file) {
    List<DataFile> found = new ArrayList<>();
    runs.forEach(run -> found.addAll(overlapping(file, run)));
    return found;
  }

  /** Whether one of the files that overlap this one passes the test. */
  public boolean anyOverlapping(DataFile file, Predicate<DataFile> test) {
    for (List<DataFile> run : runs) {
      for (DataFile other : overlapping(file, run)) {
        if (test.test(other)) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<DataFile> overlapping(DataFile file, List<DataFile> run) {
    int first = 0;
    for (int end = run.size(); first < end; ) {
      int middle = (first + end) >>> 1;
      if (IdRange.compare(run.get(middle).lastId, file.firstId) < 0) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    int until = first;
    while (until < run.size() && IdRange.compare(run.get(until).firstId, file.lastId) <= 0) {
      until++;
    }
    return run.subList(first, until);
  }
}
