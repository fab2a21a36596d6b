package io.hiveojai.store.hbase.commit;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.read.HBaseRowScanner;
import io.hiveojai.store.hbase.write.HBasePart;
import io.hiveojai.store.hbase.write.HBasePartReader;
import io.hiveojai.store.write.KeyedDocument;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongPredicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/**
 * Finds the documents of a part whose rows in the table have been written or deleted after some
 * timestamp. It joins a scan of such rows with the part, as both are in id order.
 */
final class ChangedRowFinder implements Closeable {
  private final HBaseRowScanner changed;
  private final HBasePartReader own;
  private final LongPredicate counts;

  /** A change with a higher timestamp is found only if {@code counts} accepts its timestamp. */
  ChangedRowFinder(HBaseTableClient client, HBasePart part, long timestamp, LongPredicate counts)
      throws IOException {
    own = new HBasePartReader(client, part);
    // A raw scan also returns deletion markers.
    Scan scan =
        HBaseRowScanner.keys(part.span()).setRaw(true).setTimeRange(timestamp + 1, Long.MAX_VALUE);
    changed = new HBaseRowScanner(client, scan);
    this.counts = counts;
  }

  @Nullable KeyedDocument next() throws IOException {
    for (Cell cell; (cell = changed.next()) != null; ) {
      byte[] id = CellUtil.cloneRow(cell);
      byte[] fields = counts.test(cell.getTimestamp()) ? own.find(id) : null;
      if (fields != null) {
        return new KeyedDocument(id, fields);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    try (HBaseRowScanner last = changed) {
      own.close();
    }
  }
}
