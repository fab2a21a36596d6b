package io.hiveojai.store.hbase;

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

/** What the head of a table on HBase holds besides its version. Immutable. */
final class Notes {
  private static final int LOADS_KEPT = 32;

  /** Of all documents written since the last overwrite, including those since replaced. */
  final long rows;

  final long bytes;

  final CommitDays days;

  /** For each recent bulk load, one less than its cells' timestamp, by the version that it made. */
  private final NavigableMap<Long, Long> loads;

  private Notes(long rows, long bytes, NavigableMap<Long, Long> loads, CommitDays days) {
    this.days = days;
    this.rows = rows;
    this.bytes = bytes;
    this.loads = loads;
  }

  static Notes of(CommitState head) throws IOException {
    NavigableMap<Long, Long> loads = new TreeMap<>();
    if (head.storeData().length == 0) {
      return new Notes(0, 0, loads, CommitDays.NONE);
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(head.storeData()));
    for (int left = in.readInt(); left > 0; left--) {
      loads.put(in.readLong(), in.readLong());
    }
    return new Notes(in.readLong(), in.readLong(), loads, CommitDays.read(in));
  }

  /** Every cell that was committed after the version has a higher timestamp than this. */
  long stampBefore(long version) {
    return loads.tailMap(version, false).values().stream().reduce(version, Math::min);
  }

  /** Whether a cell with the timestamp may have been committed after the version. */
  boolean isAfter(long stamp, long version) {
    boolean merged = loads.size() == LOADS_KEPT && version < loads.firstKey();
    return stamp > version
        || (merged
            ? stamp > stampBefore(version)
            : loads.tailMap(version, false).containsValue(stamp - 1));
  }

  long documentBytes() {
    return 1 + bytes / Math.max(1, rows);
  }

  /** Whether HFiles with this timestamp may have been loaded. */
  boolean hasLoadStamped(long stamp) {
    return loads.tailMap(stamp, false).values().stream().anyMatch(below -> below < stamp);
  }

  byte[] after(CommitIntent intent, List<Part> parts) throws IOException {
    NavigableMap<Long, Long> kept = new TreeMap<>(loads);
    List<Part> documents = new ArrayList<>(parts);
    documents.removeIf(part -> part.kind == Part.Kind.DELETIONS);
    if (documents.stream().anyMatch(Part::isInFiles)) {
      kept.put(intent.version(), Stamps.staged(intent.write(), parts) - 1);
    }
    if (kept.size() > LOADS_KEPT) {
      long oldest = kept.pollFirstEntry().getValue();
      kept.merge(kept.firstKey(), oldest, Math::min);
    }
    return Wire.encode(
        out -> {
          out.writeInt(kept.size());
          for (Map.Entry<Long, Long> load : kept.entrySet()) {
            out.writeLong(load.getKey());
            out.writeLong(load.getValue());
          }
          out.writeLong(
              (intent.overwrites() ? 0 : rows)
                  + documents.stream().mapToLong(part -> part.rows).sum());
          out.writeLong(
              (intent.overwrites() ? 0 : bytes)
                  + documents.stream().mapToLong(part -> part.bytes).sum());
          days.with(intent.version()).write(out);
        });
  }
}
