package io.hiveojai.store.hbase;

import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.server.ConnectionPool;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.jspecify.annotations.Nullable;

/**
 * The first cell of each row of one scan. HBase's client carries on where a region splits or moves.
 */
final class Cells implements Closeable {
  private final HBaseTable table;
  private final ConnectionPool<Connection>.Loan loan;
  private final Table rows;
  private final ResultScanner scanner;

  Cells(HBaseTable table, Scan scan) throws IOException {
    this.table = table;
    loan = table.store.link.borrow();
    try {
      rows = loan.get().getTable(table.name);
      scanner = rows.getScanner(scan);
    } catch (IOException e) {
      loan.close();
      throw table.failure("read", e);
    }
  }

  /** The rows that have been written or deleted with a higher timestamp than the given one. */
  static Cells changedAfter(HBaseTable table, long stamp, IdRange range) throws IOException {
    return new Cells(table, keys(range).setRaw(true).setTimeRange(stamp + 1, Long.MAX_VALUE));
  }

  static Scan keys(IdRange range) {
    return Layout.scan(Layout.DOCUMENTS, range)
        .setFilter(new KeyOnlyFilter())
        .setCacheBlocks(false);
  }

  @Nullable Cell next() throws IOException {
    try {
      Result row = scanner.next();
      return row == null ? null : row.rawCells()[0];
    } catch (IOException e) {
      throw table.failure("read", e);
    }
  }

  @Override
  public void close() throws IOException {
    try (ConnectionPool<Connection>.Loan last = loan;
        Table second = rows) {
      scanner.close();
    }
  }
}
