package io.hiveojai.hive.statistics;

import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableVersion;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.InputEstimator.Estimation;
import org.apache.hadoop.mapred.JobConf;

/** What the optimizer is told of a table's size. It is taken from the store, so never stale. */
public final class TableSize {
  /** The bytes of a row in memory, where nothing better is known. */
  static final long GUESSED_WIDTH = 200;

  /** Below this, the size is mostly that of the files' footers. */
  private static final long SMALL_BYTES = 256 << 10;

  private final long rows;
  private final long bytes;

  private TableSize(DocumentTable table, long version, Filter filter) throws IOException {
    List<Split> splits = table.planSplits(version, filter, Long.MAX_VALUE);
    long storedRows = splits.stream().mapToLong(Split::rows).sum();
    long storedBytes = splits.stream().mapToLong(Split::bytes).sum();
    rows =
        filter.ids().isLookUp() ? Math.min(storedRows, filter.ids().ranges().size()) : storedRows;
    bytes = rows == storedRows ? storedBytes : rows * (1 + storedBytes / storedRows);
  }

  /** Hive uses this to decide whether a query needs a job, and on MapReduce how to join. */
  public static Estimation ofScan(PlannedTable planned, TableScanOperator scan, JobConf job)
      throws IOException {
    Filter filter = ScanPushDown.filterOf(planned.spec(), scan);
    TableSize size = new TableSize(planned.open(job), planned.version(), filter);
    return new Estimation((int) Math.min(Integer.MAX_VALUE, size.rows), size.bytes);
  }

  /** The documents that a scan of the latest version would read. */
  static long rowsOf(TableSpec spec, TableScanOperator scan, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    return ofLatest(spec, ScanPushDown.filterOf(spec, scan), conf).rows;
  }

  /** The size in memory of the documents that a scan of the latest version would read. */
  static long dataSizeOf(TableSpec spec, Filter filter, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    return ofLatest(spec, filter, conf).dataSize(conf);
  }

  private static TableSize ofLatest(TableSpec spec, Filter filter, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    TableVersion latest = StatementState.latestOf(spec.address(), conf);
    DocumentTable table = spec.address().open(latest.table, conf).expecting(spec.idType());
    return new TableSize(table, latest.version, filter);
  }

  private long dataSize(Configuration conf) {
    return (long) (conf.getFloat("hive.stats.deserialization.factor", 10) * (double) bytes);
  }

  /** Hive's basic statistics, as table parameters, of the version that the statement sees. */
  public static Map<String, String> ofTable(TableProperties properties, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    TableAddress address = new TableAddress(properties);
    return ofVersion(address, StatementState.latestOf(address, conf), conf);
  }

  static Map<String, String> ofVersion(
      TableAddress address, TableVersion version, Configuration conf) throws IOException {
    TableSize size = new TableSize(address.open(version.table, conf), version.version, Filter.ALL);
    Map<String, String> statistics = new HashMap<>();
    // Hive multiplies the rows by a guessed width, and so would broadcast a few huge documents.
    // The count is raised until that product covers the bytes.
    statistics.put(
        StatsSetupConst.ROW_COUNT,
        Long.toString(
            Math.max(size.rows, size.bytes > SMALL_BYTES ? size.bytes / GUESSED_WIDTH : 0)));
    // TOTAL_SIZE is left out. With it, Hive would start a job even for a look-up of one id,
    // without asking for an estimate.
    statistics.put(StatsSetupConst.RAW_DATA_SIZE, Long.toString(size.dataSize(conf)));
    // Other tables change the documents too, so Hive must not answer queries from statistics.
    statistics.put(StatsSetupConst.COLUMN_STATS_ACCURATE, "{}");
    return statistics;
  }
}
