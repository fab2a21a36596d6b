package io.hiveojai.hive.statistics;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.store.filter.Filter;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Keeps a query on one table from starting more reducers than the documents that it reads could
 * fill. Hive multiplies the rows by a width that it guesses from the types. For a large struct that
 * is many times the real size, even if the query reads one member, and Hive does not know what an
 * index leaves out.
 */
public final class ReducerLimit {
  /** So few rows get one reducer whatever their width. */
  private static final long FEW_ROWS = 4096;

  private ReducerLimit() {}

  /** For the whole table, with the statistics that Hive is about to get. */
  public static void ofTable(String table, Map<String, String> statistics) throws HiveException {
    Configuration query = CurrentQuery.settings();
    if (Long.parseLong(statistics.getOrDefault(StatsSetupConst.ROW_COUNT, "0")) > FEW_ROWS
        && OptimizerSettings.mayLimitReducers(table, query)) {
      OptimizerSettings.limitReducers(
          Long.parseLong(statistics.getOrDefault(StatsSetupConst.RAW_DATA_SIZE, "0")), query);
    }
  }

  /** For what is left of the table once its store has skipped what the condition rules out. */
  public static void ofScan(TableSpec table, ExprNodeDesc condition)
      throws HiveException, IOException, DefinitionException {
    Configuration query = CurrentQuery.settings();
    Filter filter = ScanPushDown.filterOf(table, condition);
    if (!(filter.ids().isAll() && filter.condition().isAlways())
        && OptimizerSettings.mayLimitReducers(table.hiveName(), query)) {
      OptimizerSettings.limitReducers(TableSize.dataSizeOf(table, filter, query), query);
    }
  }
}
