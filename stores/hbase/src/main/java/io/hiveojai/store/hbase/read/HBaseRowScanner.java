package io.hiveojai.store.hbase.read;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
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
 * Returns the first cell of each row of a scan, and keeps a pooled connection until it is closed.
 * HBase's client carries on by itself if a region splits or moves.
 */
public final class HBaseRowScanner implements Closeable {
  private final HBaseTableClient client;
  private final ConnectionPool<Connection>.Loan loan;
  private final Table rows;
  private final ResultScanner scanner;

  public HBaseRowScanner(HBaseTableClient client, Scan scan) throws IOException {
    this.client = client;
    loan = client.connector.borrow();
    try {
      rows = loan.get().getTable(client.name);
      scanner = rows.getScanner(scan);
    } catch (IOException e) {
      loan.close();
      throw client.failure("read", e);
    }
  }

  /** A scan of the documents' ids and timestamps, without their fields. */
  public static Scan keys(IdRange range) {
    return HBaseLayout.scan(HBaseLayout.DOCUMENTS, range)
        .setFilter(new KeyOnlyFilter())
        .setCacheBlocks(false);
  }

  public @Nullable Cell next() throws IOException {
    try {
      Result row = scanner.next();
      return row == null ? null : row.rawCells()[0];
    } catch (IOException e) {
      throw client.failure("read", e);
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
