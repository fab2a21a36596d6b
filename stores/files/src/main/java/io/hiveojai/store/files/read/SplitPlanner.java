package io.hiveojai.store.files.read;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.columns.ColumnFile;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.paimon.BucketAssigner;
import io.hiveojai.store.files.parquet.ParquetFooter;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Plans splits. Each is a range of ids in one bucket, with the files that overlap that range, so
 * that splits which are read one after another give the documents in id order. The ranges hold
 * about equal amounts of data.
 */
public final class SplitPlanner {
  /** Planning reads the statistics of no more files than this. Tasks read those of the others. */
  private static final int MOST_FILES_TESTED = 1000;

  /** The ids at which a split may start, each with the size of the file or block starting there. */
  private final NavigableMap<byte[], Long> weights = new TreeMap<>(IdRange::compare);

  /** By name: the share of a file that the filter leaves to be read, where that is known. */
  private final Map<String, Double> shares = new HashMap<>();

  private final long snapshotId;
  private final List<DataFile> files;
  private final List<DataFile> bucket;
  private final Filter filter;

  /** Plans for some of the files that a snapshot has in one bucket. */
  public SplitPlanner(long snapshotId, List<DataFile> files, List<DataFile> bucket, Filter filter) {
    this.snapshotId = snapshotId;
    this.files = DataFile.thatMayHold(filter.ids(), files);
    this.bucket = bucket;
    this.filter = filter;
  }

  public static List<Split> planScan(FileTable table, long version, Filter filter, long splitBytes)
      throws IOException {
    new SnapshotHistory(table).requireKept(version);
    BucketAssigner buckets = new BucketAssigner(table.buckets());
    List<Split> splits = new ArrayList<>();
    int tests = filter.condition().isAlways() ? 0 : MOST_FILES_TESTED;
    for (List<DataFile> bucket : SortedRuns.buckets(table.filesAt(version))) {
      Filter own = filter.within(buckets.narrow(filter.ids(), bucket.get(0).bucket));
      SplitPlanner planner = new SplitPlanner(version, bucket, bucket, own);
      planner.files.removeIf(file -> file.deletions == file.rows);
      FileScans scans = new FileScans(table, own, Projection.ALL, ReadMode.DOCUMENTS);
      for (int i = 0; i < planner.files.size() && tests > 0; i++, tests--) {
        DataFile.fetchFooters(planner.files.subList(i, planner.files.size()));
        planner.shares.put(planner.files.get(i).name(), scans.wantedShareOf(planner.files.get(i)));
      }
      planner.files.removeIf(file -> planner.shareOf(file) == 0);
      splits.addAll(planner.plan(splitBytes));
    }
    return splits;
  }

  /** A range that no file overlaps gets no split. */
  public List<Split> plan(long splitBytes) throws IOException {
    long total = weightOf(files);
    if (total <= splitBytes) {
      return splits(Collections.singletonList(IdRange.ALL), total);
    }
    DataFile.fetchFooters(files);
    for (List<DataFile> section : SortedRuns.sections(files)) {
      weigh(section, splitBytes);
    }
    List<IdRange> ranges = ranges(total / (1 + (total - 1) / splitBytes));
    return splits(ranges, total / ranges.size());
  }

  private double shareOf(DataFile file) {
    return shares.getOrDefault(file.name(), 1.0);
  }

  private long weightOf(DataFile file) {
    return (long) Math.ceil(shareOf(file) * (double) file.weight());
  }

  private long weightOf(List<DataFile> some) {
    return some.stream().mapToLong(this::weightOf).sum();
  }

  /** At least as many as the file has documents that the scan reads. */
  private long rowsOf(DataFile file) {
    long wanted = (long) Math.ceil(shareOf(file) * (double) file.rows);
    return Math.min(wanted, file.rows - Math.max(file.deletions, file.replacedRows()));
  }

  /**
   * Fills {@link #weights}. If a file and those that start inside it are more than one split, the
   * file has to be cut, so each of its blocks is counted apart.
   */
  private void weigh(List<DataFile> section, long splitBytes) throws IOException {
    // A look-up reads so little of each file that reading the blocks' ids would not pay.
    boolean large = !filter.ids().isLookUp() && weightOf(section) > splitBytes;
    for (int i = 0; i < section.size(); i++) {
      DataFile file = section.get(i);
      long across = 0;
      for (int j = i;
          large
              && j < section.size()
              && across <= splitBytes
              && IdRange.compare(section.get(j).firstId, file.lastId) <= 0;
          j++) {
        across += weightOf(section.get(j));
      }
      List<byte[]> starts =
          across > splitBytes
              ? DamagedFileException.reading(file.path, () -> blockStarts(file))
              : Collections.singletonList(file.firstId);
      starts.forEach(id -> weights.merge(id, weightOf(file) / starts.size(), Long::sum));
    }
  }

  private static List<byte[]> blockStarts(DataFile file) throws IOException {
    if (file.parquet != null) {
      return ParquetFooter.pageStarts(file);
    }
    List<byte[]> starts = new ArrayList<>();
    try (ColumnFile columns = new ColumnFile(file, new PageCodec())) {
      while (starts.size() < columns.footer.blocks()) {
        starts.add(columns.firstIdOf(starts.size()));
      }
    }
    return starts;
  }

  private List<IdRange> ranges(long bytesEach) {
    List<IdRange> ranges = new ArrayList<>();
    byte[] from = IdRange.ALL.from();
    long before = 0;
    for (Map.Entry<byte[], Long> start : weights.entrySet()) {
      // Cut before this file or block if more than half of it lies beyond the ideal cut.
      if (before > 0 && before + start.getValue() / 2 >= (ranges.size() + 1) * bytesEach) {
        ranges.add(new IdRange(from, start.getKey()));
        from = start.getKey();
      }
      before += start.getValue();
    }
    ranges.add(new IdRange(from, null));
    return ranges;
  }

  private List<Split> splits(List<IdRange> ranges, long bytesEach) throws IOException {
    Map<Filter, List<DataFile>> tasks = new LinkedHashMap<>();
    for (IdRange range : ranges) {
      Filter within = filter.within(IdSet.between(range.from(), range.until()));
      List<DataFile> holding = DataFile.thatMayHold(within.ids(), files);
      if (!holding.isEmpty()) {
        tasks.put(within, holding);
      }
    }
    ScanTask.Group group = new ScanTask.Group(snapshotId, tasks.size());
    List<Split> splits = new ArrayList<>();
    for (Map.Entry<Filter, List<DataFile>> task : tasks.entrySet()) {
      List<DataFile> own = task.getValue();
      List<DataFile> newer =
          ReplacedRows.newerThan(own, DataFile.thatMayHold(task.getKey().ids(), bucket));
      long rows = own.stream().mapToLong(this::rowsOf).sum();
      splits.add(
          new ScanTask(group, splits.size(), own, newer, task.getKey()).toSplit(bytesEach, rows));
    }
    return splits;
  }
}
