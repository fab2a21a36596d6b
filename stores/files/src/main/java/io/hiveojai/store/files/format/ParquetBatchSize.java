package io.hiveojai.store.files.format;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out how many documents may be held in memory at once. Parquet is written and read in
 * batches of rows, and a thousand large documents would fill any heap. The writer counts the
 * documents' sizes, and records the batch size in the data file's name for its readers.
 */
public final class ParquetBatchSize {
  private static final int LARGEST = 1024;
  private static final long BATCH_BYTES = 16 << 20;
  private static final String PREFIX = "data-b";
  private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,4})-.{37,}");

  /** Counts of documents, by the number of bits in their size. */
  private final long[] counts = new long[Integer.SIZE];

  public void count(int documentBytes) {
    counts[Integer.SIZE - Integer.numberOfLeadingZeros(documentBytes)]++;
  }

  /** The most rows that fit the budget, even if the largest documents end up side by side. */
  public int rows() {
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

  public static String filePrefix(int rows) {
    return PREFIX + rows + "-";
  }

  public static int rowsFor(List<DataFile> files) {
    return files.stream().mapToInt(ParquetBatchSize::rowsFor).min().orElse(LARGEST);
  }

  public static int rowsFor(DataFile file) {
    Matcher name = NAME.matcher(file.name());
    return name.matches() ? Integer.parseInt(name.group(1)) : LARGEST;
  }

  /** Estimates a reader's memory for one batch: the pages, and the buffers for their values. */
  public static long memoryFor(DataFile file) {
    long most = 4 * BATCH_BYTES;
    long stored = file.bytes() * LARGEST / Math.max(LARGEST, file.rows());
    long decoded = file.documentBytes * LARGEST / Math.max(LARGEST, file.rows());
    return rowsFor(file) < LARGEST ? most : Math.min(most, Math.max(6 * stored, 4 * decoded));
  }
}
