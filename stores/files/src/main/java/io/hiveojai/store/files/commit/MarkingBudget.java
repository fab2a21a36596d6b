package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.OverlapSearch;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.id.IdRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the files that one commit marks. Those that have waited longest come first, whatever
 * their bucket, so every file gets its turn.
 */
final class MarkingBudget {
  private MarkingBudget() {}

  /**
   * A file costs its own rows, and those of the newer files that no chosen file has paid for yet.
   *
   * @param lacking the files that lack marks, of any buckets
   * @param newer the files whose marks they lack
   */
  static List<DataFile> choose(List<DataFile> lacking, List<DataFile> newer, long mostRows) {
    Map<Integer, OverlapSearch> newerByBucket = new HashMap<>();
    List<DataFile> waiting = new ArrayList<>(lacking);
    // Neighbours in the order of ids share most of their newer files.
    waiting.sort(
        Comparator.comparingLong(DataFile::markedThrough)
            .thenComparingInt(file -> file.bucket)
            .thenComparing(file -> file.firstId, IdRange::compare));
    List<DataFile> chosen = new ArrayList<>();
    Set<DataFile> paid = new HashSet<>();
    long left = mostRows;
    for (DataFile file : waiting) {
      List<DataFile> unpaid =
          newerByBucket
              .computeIfAbsent(
                  file.bucket, bucket -> new OverlapSearch(SortedRuns.inBucket(newer, bucket)))
              .overlapping(file);
      unpaid.removeIf(other -> !file.lacksMarksOf(other) || paid.contains(other));
      long cost = file.rows + DataFile.rowsOf(unpaid);
      // A first file that exceeds the whole budget comes on top of it, or it would never be marked.
      if (cost <= left || chosen.isEmpty()) {
        left -= cost <= left ? cost : 0;
        chosen.add(file);
        paid.addAll(unpaid);
      }
    }
    return chosen;
  }
}
