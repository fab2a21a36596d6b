package io.hiveojai.compat;

import io.hiveojai.hive.statistics.RecordedSize;
import io.hiveojai.mapping.table.TableProperties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns off, for one statement, what Hive would get wrong about a document table. Each statement
 * compiles with its own copy of the session's settings.
 */
public final class OptimizerSettings {
  private static final Logger LOG = LoggerFactory.getLogger(OptimizerSettings.class);
  private static final String MAP_JOINS = "hive.auto.convert.join";
  private static final String MAP_JOIN_LIMIT = "hive.auto.convert.join.noconditionaltask.size";
  private static final String MEASURED = "hiveojai.measured.";

  private OptimizerSettings() {}

  /**
   * For a table's SerDe to call, as no other code of a handler's is told of the table before Hive
   * optimizes.
   */
  public static void adaptToTable(TableProperties table, @Nullable Configuration serDeConf)
      throws SerDeException {
    // The compiler gives a SerDe the session's settings, and a task those of its job.
    if (!isSessionWide(serDeConf)) {
      return;
    }
    Configuration query;
    try {
      query = Hive.get().getConf();
    } catch (HiveException e) {
      throw new SerDeException(e.getMessage(), e);
    }
    if (!isSessionWide(query)) {
      // Hive would drop conditions by the bounds that ANALYZE found, whoever has written since.
      query.setBoolean("hive.optimize.filter.stats.reduction", false);
      avoidBroadcastIfOutgrown(table, query);
      if (!HiveVersion.JOINS_NESTED_VECTORS
          && table.asMap().getOrDefault(serdeConstants.LIST_COLUMN_TYPES, "").contains("<")) {
        query.setBoolean("hive.vectorized.execution.mapjoin.native.enabled", false);
      }
    }
  }

  /** Spares Hive 4 a reducer for column statistics, which cannot account for replaced documents. */
  public static void adaptToSink(Configuration query) {
    if (HiveVersion.COMMITS_IN_MOVE_TASK && !isSessionWide(query)) {
      query.setBoolean("hive.stats.column.autogather", false);
    }
  }

  /**
   * Before it rewrites a DELETE, Hive 4 asks whether whole partitions will do. For that it parses
   * the condition again without its backticks (DeleteSemanticAnalyzer.tryMetadataUpdate), which
   * fails on a name such as {@code `date`}. A document table has no partitions.
   */
  public static void adaptToChange(Configuration query) {
    if (!isSessionWide(query)) {
      query.setBoolean("hive.optimize.delete.metadata.only", false);
    }
  }

  /** Documents also arrive through other tables and programs, which leave no record. */
  private static void avoidBroadcastIfOutgrown(TableProperties table, Configuration query) {
    boolean joinsByRecord =
        !HiveVersion.ASKS_FOR_STATISTICS
            && HiveVersion.runsOnTez(query)
            && query.getBoolean(MAP_JOINS, true);
    String measured = MEASURED + table.tableName();
    if (!joinsByRecord || query.getBoolean(measured, false)) {
      return;
    }
    query.setBoolean(measured, true);
    if (RecordedSize.understates(table, query.getLongBytes(MAP_JOIN_LIMIT, 0), query)) {
      LOG.info(
          "Table {} has outgrown its recorded size, so this statement uses no map join. ANALYZE"
              + " TABLE records the size anew.",
          table.tableName());
      query.setBoolean(MAP_JOINS, false);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSessionWide(@Nullable Configuration conf) {
    SessionState session = SessionState.get();
    return session != null && session.getConf() == conf;
  }
}
