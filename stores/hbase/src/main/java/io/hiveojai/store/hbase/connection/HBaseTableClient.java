package io.hiveojai.store.hbase.connection;

import io.hiveojai.function.IOFunction;
import io.hiveojai.store.hbase.layout.HFileStagingArea;
import io.hiveojai.store.server.ServerTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Table;

/** Makes the calls to one table in HBase, and turns their failures into errors that name it. */
public final class HBaseTableClient {
  public final ServerTable table;
  public final TableName name;
  public final HBaseConnector connector;
  public final HFileStagingArea staging;

  public HBaseTableClient(
      ServerTable table, TableName name, HBaseConnector connector, HFileStagingArea staging) {
    this.table = table;
    this.name = name;
    this.connector = connector;
    this.staging = staging;
  }

  public <T> T call(String verb, IOFunction<Table, T> job) throws IOException {
    try {
      return connector.call(
          connection -> {
            try (Table rows = connection.getTable(name)) {
              return job.apply(rows);
            }
          });
    } catch (IOException e) {
      throw failure(verb, e);
    }
  }

  public IOException failure(String verb, IOException cause) {
    return cause instanceof TableNotFoundException
        ? table.dropped()
        : HBaseConnector.failure(cause, reason -> table.refusal(verb, reason));
  }

  /** The start key of each region but the first. */
  public List<byte[]> regionBounds() throws IOException {
    List<byte[]> starts =
        call("read", rows -> Arrays.asList(rows.getRegionLocator().getStartKeys()));
    return starts.subList(Math.min(1, starts.size()), starts.size());
  }
}
