package io.hiveojai.store.files.scan;

import io.hiveojai.document.vector.ScalarVector;
import org.apache.hadoop.io.WritableComparator;

/** Compares and searches the ids of a batch, which are in ascending order. */
public final class SortedIds {
  private SortedIds() {}

  public static int compare(ScalarVector ids, int row, byte[] id, int start, int length) {
    return WritableComparator.compareBytes(
        ids.bytes, ids.offsets[row], ids.length(row), id, start, length);
  }

  public static int compare(ScalarVector ids, int row, ScalarVector others, int otherRow) {
    return compare(ids, row, others.bytes, others.offsets[otherRow], others.length(otherRow));
  }

  /**
   * The first row, from {@code from} on, whose id is not below the given one, or else the number of
   * rows. It takes growing steps, so a row nearby is found in few.
   */
  public static int firstAtLeast(ScalarVector ids, int from, byte[] id, int start, int length) {
    int low = from;
    int high = from;
    for (int step = 1; high < ids.size && compare(ids, high, id, start, length) < 0; step *= 2) {
      low = high + 1;
      high = Math.min(ids.size, high + step);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(ids, middle, id, start, length) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
