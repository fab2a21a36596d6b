package io.hiveojai.store.files.shred;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import org.apache.hadoop.io.WritableComparator;

/**
 * The lowest and the highest value of each page of one column. Those of block {@code n} are at
 * {@code 2n} and {@code 2n + 1}, and mean nothing if the block has no value there. If a page has a
 * NaN, its highest value is NaN.
 */
final class PageBounds {
  /** Longer strings are cut to about this many bytes, so that they still are bounds. */
  private static final int LONGEST = 32;

  final ScalarVector values;

  PageBounds(Shape shape) {
    values = new ScalarVector(shape);
  }

  void add(int block, ScalarVector page) {
    ScalarVector entries = page.entries();
    // A dictionary's entries are compared only once, however often the page has them.
    boolean[] seen = new boolean[page.dictionary == null ? 0 : entries.size];
    int lowest = page.entryOf(0);
    int highest = lowest;
    for (int i = 1; i < page.size; i++) {
      int entry = page.entryOf(i);
      if (seen.length > 0) {
        if (seen[entry]) {
          continue;
        }
        seen[entry] = true;
      }
      if (compare(entries, entry, lowest) < 0) {
        lowest = entry;
      } else if (compare(entries, entry, highest) > 0) {
        highest = entry;
      }
    }
    add(block, entries, lowest, highest, LONGEST);
  }

  /** Takes the bounds from two values of a vector without a dictionary. */
  void add(int block, ScalarVector page, int lowest, int highest, int longest) {
    // Blocks without a value repeat this one, which compresses best.
    while (values.size <= 2 * block) {
      copy(page, lowest, longest);
    }
    int length = page.holdsBytes() ? longest : 0;
    // A cut string stays above the whole one if its last byte is raised, which 0xFF cannot be.
    while (length > 0
        && length < page.length(highest)
        && page.bytes[page.offsets[highest] + length - 1] == (byte) 0xFF) {
      length++;
    }
    copy(page, highest, length);
    if (length > 0 && length < page.length(highest)) {
      values.bytes[values.offsets[values.size] - 1]++;
    }
  }

  private void copy(ScalarVector page, int index, int longest) {
    if (page.holdsBytes()) {
      values.addBytes(page.bytes, page.offsets[index], Math.min(longest, page.length(index)));
      return;
    }
    int to = values.add();
    if (page.holdsDoubles()) {
      values.doubles[to] = page.doubles[index];
    } else {
      values.longs[to] = page.longs[index];
      if (page.nanos.length > 0) {
        values.nanos[to] = page.nanos[index];
      }
    }
  }

  private static int compare(ScalarVector page, int one, int other) {
    if (page.holdsBytes()) {
      return WritableComparator.compareBytes(
          page.bytes,
          page.offsets[one],
          page.length(one),
          page.bytes,
          page.offsets[other],
          page.length(other));
    } else if (page.holdsDoubles()) {
      return Double.compare(page.doubles[one], page.doubles[other]);
    }
    int order = Long.compare(page.longs[one], page.longs[other]);
    return order != 0 || page.nanos.length == 0
        ? order
        : Integer.compare(page.nanos[one], page.nanos[other]);
  }
}
