package io.hiveojai.store.hbase;

import io.hiveojai.function.IOFunction;
import io.hiveojai.store.server.ServerTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Table;

/** Makes the calls to one table in HBase, and turns their failures into errors that name it. */
final class HBaseTableClient {
  final ServerTable table;
  final TableName name;
  final Link connector;
  final Staging staging;

  HBaseTableClient(ServerTable table, TableName name, Link connector, Staging staging) {
    this.table = table;
    this.name = name;
    this.connector = connector;
    this.staging = staging;
  }

  <T> T call(String verb, IOFunction<Table, T> job) throws IOException {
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

  IOException failure(String verb, IOException cause) {
    return cause instanceof TableNotFoundException
        ? table.dropped()
        : Link.failure(cause, reason -> table.refusal(verb, reason));
  }

  /** The start key of each region but the first. */
  List<byte[]> regionBounds() throws IOException {
    List<byte[]> starts =
        call("read", rows -> Arrays.asList(rows.getRegionLocator().getStartKeys()));
    return starts.subList(Math.min(1, starts.size()), starts.size());
  }
}
