package io.hiveojai.store.hbase.read;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;

/**
 * Cuts a scan into splits, at the starts of regions and by size. HBase reports sizes late, only for
 * whole regions, and not to every user. So sizes are estimated from the ids that writers have
 * sampled in the family {@link HBaseLayout#SAMPLES}.
 */
public final class HBaseSplitPlanner {
  private final HBaseTableClient client;
  private final long tableRows;
  private final long tableBytes;
  private final List<Split> splits = new ArrayList<>();

  public HBaseSplitPlanner(HBaseTableClient client, long tableRows, long tableBytes) {
    this.client = client;
    this.tableRows = tableRows;
    this.tableBytes = tableBytes;
  }

  public List<Split> plan(IdSet ids, long splitBytes) throws IOException {
    if (ids.isLookUp()) {
      add(ids, ids.ranges().size() * (1 + tableBytes / Math.max(1, tableRows)));
      return splits;
    }
    IdRange span = ids.hull().ranges().get(0);
    // Maps each sampled id to the bytes that it stands for, and the start of a region to 0.
    NavigableMap<byte[], Long> points = new TreeMap<>(IdRange::compare);
    if (tableBytes > HBaseLayout.SAMPLE_STRIDE) {
      try (HBaseRowScanner samples =
          new HBaseRowScanner(client, HBaseLayout.scan(HBaseLayout.SAMPLES, span))) {
        for (Cell sample; (sample = samples.next()) != null; ) {
          points.put(CellUtil.cloneRow(sample), HBaseLayout.SAMPLE_STRIDE);
        }
      }
    }
    if (splitBytes != Long.MAX_VALUE) {
      client.regionBounds().forEach(start -> points.put(start, 0L));
    }
    cut(ids, points, splitBytes);
    return splits;
  }

  private void cut(IdSet ids, NavigableMap<byte[], Long> points, long splitBytes)
      throws IOException {
    long regions = 1 + points.values().stream().filter(bytes -> bytes == 0).count();
    long unsampled = Math.min(tableBytes, HBaseLayout.SAMPLE_STRIDE) / regions;
    byte[] from = HBaseLayout.EMPTY;
    long bytes = 0;
    for (Map.Entry<byte[], Long> point : points.entrySet()) {
      if (point.getValue() == 0 || bytes >= splitBytes) {
        add(ids.and(IdSet.between(from, point.getKey())), bytes + unsampled);
        from = point.getKey();
        bytes = 0;
      }
      bytes += ids.hasAny(point.getKey(), point.getKey()) ? point.getValue() : 0;
    }
    add(ids.and(IdSet.between(from, null)), bytes + unsampled);
  }

  private void add(IdSet ids, long estimate) throws IOException {
    long bytes = Math.min(tableBytes, estimate);
    if (!ids.ranges().isEmpty()) {
      double rows = (double) tableRows * (double) bytes / (double) Math.max(1, tableBytes);
      splits.add(new Split(Wire.encode(ids::write), bytes, Math.max(1, Math.round(rows))));
    }
  }
}
