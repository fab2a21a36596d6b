package io.hiveojai.store.hbase.commit;

import io.hiveojai.store.hbase.write.CellTimestamps;
import io.hiveojai.store.hbase.write.HBasePart;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.server.CommitState;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What HBase tables keep in their {@link CommitState}: the recent bulk loads, the days of recent
 * commits, and an estimate of the table's size. Immutable.
 *
 * <p>A put's timestamp tells which commit wrote it. Bulk-loaded cells were given theirs before
 * their commit, so they can look older than they are. The conflict check finds them by this
 * history.
 */
public final class BulkLoadHistory {
  private static final int LOADS_KEPT = 32;

  /** The rows and bytes written since the last overwrite, including replaced documents. */
  public final long rows;

  public final long bytes;

  final CommitDays days;

  /**
   * Maps the version that a bulk load made to its cells' timestamp minus one. When there are too
   * many, the oldest two are merged, and keep the lower value.
   */
  private final NavigableMap<Long, Long> loads;

  private BulkLoadHistory(long rows, long bytes, NavigableMap<Long, Long> loads, CommitDays days) {
    this.days = days;
    this.rows = rows;
    this.bytes = bytes;
    this.loads = loads;
  }

  public static BulkLoadHistory of(CommitState state) throws IOException {
    NavigableMap<Long, Long> loads = new TreeMap<>();
    if (state.storeData().length == 0) {
      return new BulkLoadHistory(0, 0, loads, CommitDays.NONE);
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(state.storeData()));
    for (int left = in.readInt(); left > 0; left--) {
      loads.put(in.readLong(), in.readLong());
    }
    return new BulkLoadHistory(in.readLong(), in.readLong(), loads, CommitDays.read(in));
  }

  /** Every cell that was committed after the version has a higher timestamp than this. */
  long timestampBefore(long version) {
    return loads.tailMap(version, false).values().stream().reduce(version, Math::min);
  }

  /** Whether a cell with the timestamp may have been committed after the version. */
  boolean isAfter(long timestamp, long version) {
    boolean merged = loads.size() == LOADS_KEPT && version < loads.firstKey();
    return timestamp > version
        || (merged
            ? timestamp > timestampBefore(version)
            : loads.tailMap(version, false).containsValue(timestamp - 1));
  }

  /** Whether an earlier commit may have loaded HFiles with this timestamp. */
  boolean mayHaveLoaded(long timestamp) {
    return loads.tailMap(timestamp, false).values().stream().anyMatch(below -> below < timestamp);
  }

  /** Returns the encoded history as it is after the commit. */
  byte[] after(CommitIntent intent, List<HBasePart> parts) throws IOException {
    NavigableMap<Long, Long> kept = new TreeMap<>(loads);
    List<HBasePart> documents = new ArrayList<>(parts);
    documents.removeIf(part -> part.kind == HBasePart.Kind.DELETIONS);
    if (documents.stream().anyMatch(HBasePart::isInFiles)) {
      kept.put(intent.version(), CellTimestamps.staged(intent.write(), parts) - 1);
    }
    if (kept.size() > LOADS_KEPT) {
      long oldest = kept.pollFirstEntry().getValue();
      kept.merge(kept.firstKey(), oldest, Math::min);
    }
    long newRows = documents.stream().mapToLong(HBasePart::rows).sum();
    long newBytes = documents.stream().mapToLong(HBasePart::bytes).sum();
    return Wire.encode(
        out -> {
          out.writeInt(kept.size());
          for (Map.Entry<Long, Long> load : kept.entrySet()) {
            out.writeLong(load.getKey());
            out.writeLong(load.getValue());
          }
          out.writeLong(intent.overwrites() ? newRows : rows + newRows);
          out.writeLong(intent.overwrites() ? newBytes : bytes + newBytes);
          days.with(intent.version()).write(out);
        });
  }
}
