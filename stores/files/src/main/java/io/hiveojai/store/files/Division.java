package io.hiveojai.store.files;

import io.hiveojai.document.FieldNames;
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
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.paimon.shade.org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;

/** Divides the files of one bucket into id ranges of about equal size, however they overlap. */
final class Division {
  /** The bytes that begin at each of some ids. */
  private final NavigableMap<byte[], Long> weights = new TreeMap<>(IdRange::compare);

  private final List<DataFile> files;
  private final Filter filter;

  private Division(List<DataFile> files, Filter filter) {
    this.files = files;
    this.filter = filter;
  }

  /** There is no split without a file. */
  static List<Split> of(long snapshotId, List<DataFile> files, Filter filter, long splitBytes)
      throws IOException {
    Division division = new Division(files, filter);
    long total = DataFile.weightOf(files);
    if (total <= splitBytes) {
      return division.splits(snapshotId, Collections.singletonList(IdRange.ALL), total);
    }
    for (List<DataFile> section : Overlap.sections(files)) {
      division.weigh(section, splitBytes);
    }
    List<IdRange> ranges = division.ranges(total / (1 + (total - 1) / splitBytes));
    return division.splits(snapshotId, ranges, total / ranges.size());
  }

  /**
   * A file that lies across much data is weighed by its pages, at the cost of reading its index.
   */
  private void weigh(List<DataFile> section, long splitBytes) throws IOException {
    // A look-up reads too little of each file to be worth it.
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
              ? DamagedFileException.reading(file.path, () -> pageStarts(file))
              : Collections.singletonList(file.firstId);
      starts.forEach(id -> weights.merge(id, file.weight() / starts.size(), Long::sum));
    }
  }

  private static List<byte[]> pageStarts(DataFile file) throws IOException {
    List<byte[]> starts = new ArrayList<>();
    try (ParquetFileReader parquet = file.openParquet()) {
      for (BlockMetaData group : parquet.getRowGroups()) {
        for (ColumnChunkMetaData column : group.getColumns()) {
          ColumnIndex index =
              column.getPath().toDotString().equals(FieldNames.ID)
                  ? parquet.readColumnIndex(column)
                  : null;
          if (index != null) {
            index
                .getMinValues()
                .forEach(id -> starts.add(Binary.fromConstantByteBuffer(id).getBytes()));
          }
        }
      }
    }
    return starts.isEmpty() ? Collections.singletonList(file.firstId) : starts;
  }

  private List<IdRange> ranges(long bytesEach) {
    List<IdRange> ranges = new ArrayList<>();
    byte[] from = IdRange.ALL.from();
    long before = 0;
    for (Map.Entry<byte[], Long> start : weights.entrySet()) {
      // The cut goes to whichever end of these bytes is nearer to where it should be.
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
    Map<Filter, List<DataFile>> shares = new LinkedHashMap<>();
    for (IdRange range : ranges) {
      Filter within = filter.within(IdSet.between(range.from(), range.until()));
      List<DataFile> holding = new ArrayList<>(files);
      holding.removeIf(file -> !within.ids().hasAny(file.firstId, file.lastId));
      if (!holding.isEmpty()) {
        shares.put(within, holding);
      }
    }
    Share.Whole whole =
        new Share.Whole(
            snapshotId, UUID.randomUUID().toString(), shares.size(), DataFile.highestStamp(files));
    List<Split> splits = new ArrayList<>();
    for (Map.Entry<Filter, List<DataFile>> share : shares.entrySet()) {
      splits.add(
          new Share(whole, splits.size(), share.getValue(), share.getKey()).toSplit(bytesEach));
    }
    return splits;
  }
}
