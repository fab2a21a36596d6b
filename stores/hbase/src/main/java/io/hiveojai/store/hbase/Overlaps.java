package io.hiveojai.store.hbase;

import io.hiveojai.store.write.KeyedDocument;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongPredicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.jspecify.annotations.Nullable;

/** The documents of a part whose rows have been written or deleted after some timestamp. */
final class Overlaps implements Closeable {
  private final Cells changed;
  private final PartReader own;
  private final LongPredicate counts;

  /** {@code counts} chooses among the changes above {@code stamp} by their timestamps. */
  Overlaps(HBaseTable table, Part part, long stamp, LongPredicate counts) throws IOException {
    own = new PartReader(table, part);
    changed = Cells.changedAfter(table, stamp, part.span());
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
    try (Cells last = changed) {
      own.close();
    }
  }
}
