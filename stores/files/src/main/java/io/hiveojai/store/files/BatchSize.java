package io.hiveojai.store.files;

import java.util.List;
import org.apache.paimon.io.DataFileMeta;

/**
 * Finds how many documents may be held in memory at once. Parquet is written and read in batches of
 * rows, and a thousand large documents would fill any heap. A data file's name carries the answer.
 */
final class BatchSize {
  private static final int LARGEST = 1024;
  private static final long BATCH_BYTES = 16 << 20;
  private static final String PREFIX = "data-b";

  /** Counts of documents, by the number of bits in their size. */
  private final long[] counts = new long[Integer.SIZE];

  void count(int documentBytes) {
    counts[Integer.SIZE - Integer.numberOfLeadingZeros(documentBytes)]++;
  }

  /** The most rows that fit the budget, even if the largest documents end up side by side. */
  int rows() {
    long rows = 0;
    long bytesLeft = BATCH_BYTES;
    for (int bits = counts.length - 1; bits >= 0; bits--) {
      long fitting = Math.min(counts[bits], bytesLeft >> bits);
      rows += fitting;
      bytesLeft -= fitting << bits;
      if (fitting < counts[bits]) {
        return (int) Math.max(1, Math.min(LARGEST, rows));
      }
    }
    return LARGEST;
  }

  static String filePrefix(int rows) {
    return PREFIX + rows + "-";
  }

  static int rowsFor(List<DataFileMeta> files) {
    int rows = LARGEST;
    for (DataFileMeta file : files) {
      String name = file.fileName();
      // Paimon's own compaction, run by another engine, names files differently.
      if (name.matches(PREFIX + "\\d{1,4}-.{37,}")) {
        int end = name.indexOf('-', PREFIX.length());
        rows = Math.min(rows, Integer.parseInt(name.substring(PREFIX.length(), end)));
      }
    }
    return rows;
  }
}
