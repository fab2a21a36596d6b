package io.hiveojai.store.files.read;

import io.hiveojai.store.files.format.BucketAssigner;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.paimon.SnapshotHistory;
import io.hiveojai.store.files.parquet.ParquetFooter;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Plans splits. Each is a range of ids in one bucket, with all the files that overlap that range,
 * so that a task can merge its split alone. The ranges hold about equal amounts of data.
 */
public final class SplitPlanner {
  /** The ids at which a split may start, each with the size of the file or page starting there. */
  private final NavigableMap<byte[], Long> weights = new TreeMap<>(IdRange::compare);

  private final List<DataFile> files;
  private final Filter filter;

  private SplitPlanner(List<DataFile> files, Filter filter) {
    this.files = files;
    this.filter = filter;
  }

  public static List<Split> planScan(
      PaimonTable table, long version, Filter filter, long splitBytes) throws IOException {
    new SnapshotHistory(table).requireKept(version);
    BucketAssigner buckets = new BucketAssigner(table.store().buckets());
    List<Split> splits = new ArrayList<>();
    for (List<DataFile> bucket : SortedRuns.buckets(table.filesAt(version))) {
      Filter own = filter.within(buckets.narrow(filter.ids(), bucket.get(0).bucket));
      splits.addAll(plan(version, DataFile.thatMayHold(own.ids(), bucket), own, splitBytes));
    }
    return splits;
  }

  /** Plans the splits for files of one bucket. A range that no file overlaps gets no split. */
  public static List<Split> plan(
      long snapshotId, List<DataFile> files, Filter filter, long splitBytes) throws IOException {
    SplitPlanner planner = new SplitPlanner(files, filter);
    long total = DataFile.weightOf(files);
    if (total <= splitBytes) {
      return planner.splits(snapshotId, Collections.singletonList(IdRange.ALL), total);
    }
    for (List<DataFile> section : SortedRuns.sections(files)) {
      planner.weigh(section, splitBytes);
    }
    List<IdRange> ranges = planner.ranges(total / (1 + (total - 1) / splitBytes));
    return planner.splits(snapshotId, ranges, total / ranges.size());
  }

  /**
   * Fills {@link #weights}. If a file and those that start inside it are more than one split, the
   * file has to be cut, so its page index is read and each page is counted apart.
   */
  private void weigh(List<DataFile> section, long splitBytes) throws IOException {
    // A look-up reads so little of each file that reading the page indexes would not pay.
    boolean large = !filter.ids().isLookUp() && DataFile.weightOf(section) > splitBytes;
    for (int i = 0; i < section.size(); i++) {
      DataFile file = section.get(i);
      long across = 0;
      for (int j = i;
          large
              && j < section.size()
              && across <= splitBytes
              && IdRange.compare(section.get(j).firstId, file.lastId) <= 0;
          j++) {
        across += section.get(j).weight();
      }
      List<byte[]> starts =
          across > splitBytes
              ? DamagedFileException.reading(file.path, () -> ParquetFooter.pageStarts(file))
              : Collections.singletonList(file.firstId);
      starts.forEach(id -> weights.merge(id, file.weight() / starts.size(), Long::sum));
    }
  }

  private List<IdRange> ranges(long bytesEach) {
    List<IdRange> ranges = new ArrayList<>();
    byte[] from = IdRange.ALL.from();
    long before = 0;
    for (Map.Entry<byte[], Long> start : weights.entrySet()) {
      // Cut before this file or page if more than half of it lies beyond the ideal cut.
      if (before > 0 && before + start.getValue() / 2 >= (ranges.size() + 1) * bytesEach) {
        ranges.add(new IdRange(from, start.getKey()));
        from = start.getKey();
      }
      before += start.getValue();
    }
    ranges.add(new IdRange(from, null));
    return ranges;
  }

  private List<Split> splits(long snapshotId, List<IdRange> ranges, long bytesEach)
      throws IOException {
    Map<Filter, List<DataFile>> tasks = new LinkedHashMap<>();
    for (IdRange range : ranges) {
      Filter within = filter.within(IdSet.between(range.from(), range.until()));
      List<DataFile> holding = DataFile.thatMayHold(within.ids(), files);
      if (!holding.isEmpty()) {
        tasks.put(within, holding);
      }
    }
    String name = UUID.randomUUID().toString();
    ScanTask.Group group =
        new ScanTask.Group(snapshotId, name, tasks.size(), DataFile.maxSequenceNumber(files));
    List<Split> splits = new ArrayList<>();
    for (Map.Entry<Filter, List<DataFile>> task : tasks.entrySet()) {
      splits.add(
          new ScanTask(group, splits.size(), task.getValue(), task.getKey()).toSplit(bytesEach));
    }
    return splits;
  }
}
