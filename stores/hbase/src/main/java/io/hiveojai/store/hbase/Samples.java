package io.hiveojai.store.hbase;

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
import org.apache.hadoop.util.hash.MurmurHash;

/**
 * Tells how a table's bytes are spread over its ids. HBase reports sizes late, only for whole
 * regions, and not to every user. So about one document in each few megabytes leaves a mark. Its id
 * decides, so a document that is written again counts once.
 */
final class Samples {
  static final long STRIDE = 4 << 20;

  /**
   * A deletion does not know its document's size. A larger one's mark stays, as an overestimate.
   */
  static final int DELETED_BYTES = 16 << 10;

  private final Notes notes;
  private final List<Split> splits = new ArrayList<>();

  private Samples(Notes notes) {
    this.notes = notes;
  }

  static boolean marks(byte[] id, int bytes) {
    long hash = Integer.toUnsignedLong(MurmurHash.getInstance().hash(id));
    return hash < ((long) bytes << Integer.SIZE) / STRIDE;
  }

  static List<Split> divide(HBaseTable table, Notes notes, IdSet ids, long splitBytes)
      throws IOException {
    Samples samples = new Samples(notes);
    if (ids.isLookUp()) {
      samples.add(ids, Math.min(notes.bytes, ids.ranges().size() * notes.documentBytes()));
      return samples.splits;
    }
    IdRange span = ids.hull().ranges().get(0);
    // Each mark's bytes, and 0 at the start of a region.
    NavigableMap<byte[], Long> points = new TreeMap<>(IdRange::compare);
    if (notes.bytes > STRIDE) {
      try (Cells marks = new Cells(table, Layout.scan(Layout.SAMPLES, span))) {
        for (Cell mark; (mark = marks.next()) != null; ) {
          points.put(CellUtil.cloneRow(mark), STRIDE);
        }
      }
    }
    if (splitBytes != Long.MAX_VALUE) {
      table.regionBounds().forEach(start -> points.put(start, 0L));
    }
    samples.cut(ids, points, splitBytes);
    return samples.splits;
  }

  private void cut(IdSet ids, NavigableMap<byte[], Long> points, long splitBytes)
      throws IOException {
    long regions = 1 + points.values().stream().filter(bytes -> bytes == 0).count();
    long unmarked = Math.min(notes.bytes, STRIDE) / regions;
    byte[] from = Layout.NONE;
    long bytes = 0;
    for (Map.Entry<byte[], Long> point : points.entrySet()) {
      if (point.getValue() == 0 || bytes >= splitBytes) {
        add(ids.and(IdSet.between(from, point.getKey())), bytes + unmarked);
        from = point.getKey();
        bytes = 0;
      }
      bytes += ids.hasAny(point.getKey(), point.getKey()) ? point.getValue() : 0;
    }
    add(ids.and(IdSet.between(from, null)), bytes + unmarked);
  }

  private void add(IdSet ids, long estimate) throws IOException {
    long bytes = Math.min(notes.bytes, estimate);
    if (!ids.ranges().isEmpty()) {
      splits.add(
          new Split(
              Wire.encode(ids::write),
              bytes,
              Math.max(
                  1,
                  Math.round(
                      (double) notes.rows * (double) bytes / (double) Math.max(1, notes.bytes)))));
    }
  }
}
