package io.hiveojai.store.files.read;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.sort.SpillFolder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a merge within the {@link MemoryBudget}. Each open run holds a block in memory. If there
 * are too many runs, some are first merged into temporary files on local disk.
 */
final class MergeSpiller implements Closeable {
  /** A reader that needs no more than this does not wait for memory, and is not counted. */
  private static final long UNCOUNTED_BYTES = 4 << 20;

  private final FileTable table;
  private final FileScans scans;
  private final Runnable heartbeat;
  private @Nullable SpillFolder spill;
  private long writerBytes;
  private MemoryBudget.@Nullable Reservation reservation;

  MergeSpiller(FileTable table, FileScans scans, Runnable heartbeat) {
    this.table = table;
    this.scans = scans;
    this.heartbeat = heartbeat;
  }

  /** Counts the memory of a writer that takes the merged documents, too. */
  void countWriter(long bytes) {
    writerBytes = bytes;
  }

  /**
   * Returns runs that hold the wanted documents of these, and are few enough to merge in one pass.
   * The memory for that pass stays reserved until {@link #release}.
   *
   * @param runs whose replaced rows are all marked
   */
  List<List<DataFile>> reduce(List<List<DataFile>> runs) throws IOException {
    IdSet ids = scans.filter.ids();
    // A look-up of one id keeps only the one run open that has it.
    if (ids.isLookUp() && ids.ranges().size() == 1) {
      return runs;
    }
    long[] needs = new long[runs.size()];
    for (int i = 0; i < needs.length; i++) {
      // One file stands for its run, so that the others are not opened before they are needed.
      DataFile largest = Collections.max(runs.get(i), Comparator.comparingLong(DataFile::weight));
      needs[i] = scans.memoryFor(largest);
    }
    List<List<DataFile>> groups = groups(runs, needs, reserve(needs));
    if (groups.size() <= 1) {
      return runs;
    }
    // Each of the smaller merges reserves its own memory.
    release();
    RunRewriter rewriter = new RunRewriter(table, this::newWriter, heartbeat);
    // The condition is tested again on the merged files.
    Projection needed = scans.projection.with(scans.filter.condition().paths());
    List<DataFile> none = Collections.emptyList();
    List<DataFile> merged = new ArrayList<>();
    for (List<DataFile> group : groups) {
      merged.addAll(
          SortedRuns.runs(group).size() == 1
              ? group
              : rewriter.rewrite(group, none, scans.filter, needed, scans.withIds().mode));
    }
    return reduce(SortedRuns.runs(merged));
  }

  private SortedRunWriter newWriter() throws IOException {
    if (spill == null) {
      spill = new SpillFolder();
    }
    Path folder = spill.newFolder();
    return new SortedRunWriter(
        bucket -> table.newDataFile(SyncingFileIO.temporary(), folder, bucket, UUID.randomUUID()),
        file -> file,
        heartbeat);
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
    if (spill != null) {
      spill.close();
    }
  }

  /** Returns how many bytes the runs may take. A merge needs at least two of them at once. */
  private long reserve(long[] needs) throws IOException {
    long all = Arrays.stream(needs).sum();
    if (all + writerBytes <= UNCOUNTED_BYTES) {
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
}
