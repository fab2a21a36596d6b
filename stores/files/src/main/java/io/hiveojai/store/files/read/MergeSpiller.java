package io.hiveojai.store.files.read;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileColumns;
import io.hiveojai.store.files.format.ParquetBatchSize;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.SortedRunWriter;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.sort.SpillFolder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a merge within the {@link MemoryBudget}. Each open run holds a row group in memory. If
 * there are too many runs, neighbouring ones are first merged into temporary files on local disk.
 */
final class MergeSpiller implements Closeable {
  /** For the vectors and the decoded pages of one column. */
  private static final long COLUMN_BYTES = 128 << 10;

  /** A reader that needs no more than this does not wait for memory, and is not counted. */
  private static final long UNCOUNTED_BYTES = 4 << 20;

  private final PaimonTable table;
  private final IdSet ids;
  private final Projection projection;
  private final Runnable heartbeat;
  private final SpillFolder spill = new SpillFolder();
  private long writerBytes;
  private MemoryBudget.@Nullable Reservation reservation;

  MergeSpiller(PaimonTable table, IdSet ids, Projection projection, Runnable heartbeat) {
    this.table = table;
    this.ids = ids;
    this.projection = projection;
    this.heartbeat = heartbeat;
  }

  /** Counts the memory of a writer that takes the merged documents, too. */
  void countWriter(long bytes) {
    writerBytes = bytes;
  }

  /**
   * Returns files that hold the wanted documents of the section, and are few enough to merge in one
   * pass. The memory for that pass stays reserved until {@link #release}.
   */
  List<DataFile> reduce(List<DataFile> section) throws IOException {
    List<List<DataFile>> runs = SortedRuns.runs(section);
    long[] needs =
        runs.stream()
            .mapToLong(run -> run.stream().mapToLong(this::memoryFor).max().orElse(0))
            .toArray();
    List<List<DataFile>> groups = groups(runs, needs, reserve(needs));
    if (groups.size() <= 1) {
      return section;
    }
    // Each of the smaller merges reserves its own memory.
    release();
    RunRewriter rewriter =
        new RunRewriter(table, SyncingFileIO.temporary(), spill.newFolder(), heartbeat);
    List<DataFile> merged = new ArrayList<>();
    for (List<DataFile> group : groups) {
      boolean oneRun = SortedRuns.runs(group).size() == 1;
      merged.addAll(
          oneRun ? group : rewriter.rewrite(group, ids, projection, ReadMode.WITH_DELETIONS));
    }
    return reduce(merged);
  }

  void touch() {
    if (reservation != null) {
      reservation.touch();
    }
  }

  void release() {
    if (reservation != null) {
      reservation.close();
      reservation = null;
    }
  }

  @Override
  public void close() throws IOException {
    release();
    spill.close();
  }

  /** Returns how many bytes the runs may take. A merge needs at least two of them at once. */
  private long reserve(long[] needs) throws IOException {
    long all = Arrays.stream(needs).sum();
    // A look-up of one id reads a page of each column, and not a row group.
    if (all + writerBytes <= UNCOUNTED_BYTES || (ids.isLookUp() && ids.ranges().size() == 1)) {
      return all;
    }
    long twoLargest = Arrays.stream(needs).sorted().skip(Math.max(0, needs.length - 2)).sum();
    reservation =
        MemoryBudget.ofJvm().reserve(twoLargest + writerBytes, all + writerBytes, heartbeat);
    return reservation.bytes - writerBytes;
  }

  /** Groups neighbouring runs to fit the budget. Each group but the last has at least two. */
  private static List<List<DataFile>> groups(List<List<DataFile>> runs, long[] needs, long budget) {
    List<List<DataFile>> groups = new ArrayList<>();
    long bytes = 0;
    int count = 0;
    for (int i = 0; i < needs.length; i++) {
      long needed = needs[i];
      if (groups.isEmpty() || (count >= 2 && bytes + needed > budget)) {
        groups.add(new ArrayList<>());
        bytes = 0;
        count = 0;
      }
      groups.get(groups.size() - 1).addAll(runs.get(i));
      bytes += needed;
      count++;
    }
    return groups;
  }

  /** Estimates a reader's memory, assuming that it reads the id and the overflow too. */
  private long memoryFor(DataFile file) {
    List<DataField> columns = table.schemas().rowTypeOf(file).getFields();
    long read = Math.min(columns.size(), 2L + DataFileColumns.project(columns, projection).size());
    long rowGroup = Math.min(file.bytes(), SortedRunWriter.ROW_GROUP_BYTES);
    long allColumns = rowGroup + ParquetBatchSize.memoryFor(file);
    return allColumns * read / columns.size() + read * COLUMN_BYTES;
  }
}
