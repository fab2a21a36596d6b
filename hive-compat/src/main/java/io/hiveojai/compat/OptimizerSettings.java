package io.hiveojai.compat;

import java.util.Properties;
import java.util.function.BiPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns off, for one statement, the optimizations that Hive would get wrong for a document table.
 * Only the statement's own copy of the settings is changed, never the session's.
 */
public final class OptimizerSettings {
  private static final Logger LOG = LoggerFactory.getLogger(OptimizerSettings.class);
  private static final String MAP_JOINS = "hive.auto.convert.join";
  private static final String MAP_JOIN_LIMIT = "hive.auto.convert.join.noconditionaltask.size";
  private static final String PRUNING_DATA_LIMIT =
      "hive.tez.dynamic.partition.pruning.max.data.size";
  private static final String PRUNING_EVENT_LIMIT =
      "hive.tez.dynamic.partition.pruning.max.event.size";
  private static final String REDUCER_BYTES = "hive.exec.reducers.bytes.per.reducer";
  private static final String MOST_REDUCERS = "hive.exec.reducers.max";
  private static final String MEASURED = "hiveojai.measured.";

  private OptimizerSettings() {}

  /**
   * A table's SerDe calls this, because Hive shows the table to no other part of a handler before
   * it optimizes.
   *
   * @param isUnderstated whether the size in the metastore could make Hive broadcast more than the
   *     given bytes of the table
   */
  public static void adaptToTable(
      String table,
      @Nullable Configuration serDeConf,
      BiPredicate<Long, Configuration> isUnderstated)
      throws HiveException {
    Configuration query = statementBehind(serDeConf);
    if (query == null) {
      return;
    }
    // HiveReduceExpressionsWithStatsRule drops conditions by the bounds that ANALYZE found, which
    // writes through other tables and programs do not mark as stale.
    query.setBoolean("hive.optimize.filter.stats.reduction", false);
    // On Tez, Hive 3's ConvertJoinMapJoin goes by the size in the metastore, which is stale too.
    if (!HiveVersion.ASKS_FOR_STATISTICS
        && HiveVersion.runsOnTez(query)
        && query.getBoolean(MAP_JOINS, true)
        && !query.getBoolean(MEASURED + table, false)) {
      query.setBoolean(MEASURED + table, true);
      if (isUnderstated.test(query.getLongBytes(MAP_JOIN_LIMIT, 0), query)) {
        LOG.info(
            "Table {} has outgrown its recorded size, so this statement uses no map join. ANALYZE"
                + " TABLE records the size anew.",
            table);
        query.setBoolean(MAP_JOINS, false);
      }
    }
  }

  /** For any table whose scans are vectorized. Its SerDe calls this with its properties. */
  public static void adaptToColumns(Properties table, @Nullable Configuration serDeConf)
      throws SerDeException {
    // Hive 3's native VectorMapJoinCommonOperator fails on an array, a map or a struct.
    if (HiveVersion.IS_HIVE_3
        && table.getProperty(serdeConstants.LIST_COLUMN_TYPES, "").contains("<")) {
      try {
        Configuration query = statementBehind(serDeConf);
        if (query != null) {
          query.setBoolean("hive.vectorized.execution.mapjoin.native.enabled", false);
        }
      } catch (HiveException e) {
        throw new SerDeException(e.getMessage(), e);
      }
    }
  }

  /** The settings of the statement whose compiler has given a SerDe these, if any. */
  private static @Nullable Configuration statementBehind(@Nullable Configuration serDeConf)
      throws HiveException {
    // Only the compiler gives a SerDe the session's settings. A task gives it those of its job.
    if (!CurrentQuery.isSessionWide(serDeConf)) {
      return null;
    }
    Configuration query = CurrentQuery.settings();
    // Outside a statement there is no copy, and a change would last for the whole session.
    return CurrentQuery.isSessionWide(query) ? null : query;
  }

  /** For a statement that writes a document table. */
  public static void adaptToSink(Configuration query) {
    if (HiveVersion.IS_HIVE_3 || CurrentQuery.isSessionWide(query)) {
      return;
    }
    // SemanticAnalyzer adds a reducer to each INSERT to gather column statistics. They cannot
    // account for replaced documents, so the work would be wasted.
    query.setBoolean("hive.stats.column.autogather", false);
    // On MapReduce, the MoveTask that commits would otherwise wait only for the job that wrote the
    // rows. A later job can still fail the statement, as a MERGE's check of cardinality does.
    query.setBoolean("hive.multi.insert.move.tasks.share.dependencies", true);
  }

  /** Whether Hive may load this many bytes into the hash table of a map join on Tez. */
  public static boolean mayBroadcast(long bytes, Configuration query) {
    return query.getBoolean(MAP_JOINS, true) && bytes <= query.getLongBytes(MAP_JOIN_LIMIT, 0);
  }

  /**
   * Lets the keys of a join reach a scan. Hive's limits are meant for the few values of a partition
   * column, and it counts the whole row as a key's size. A limit that the user has changed stays.
   *
   * @param eventBytes how much one task must be able to send. If it has more, nothing is pruned
   */
  public static void adaptToPruning(long eventBytes, Configuration query) {
    raiseDefault(PRUNING_DATA_LIMIT, Long.MAX_VALUE, query);
    raiseDefault(PRUNING_EVENT_LIMIT, eventBytes, query);
  }

  /**
   * SetReducerParallelism does not know that a scan is pruned, and would start reducers for all of
   * its rows. Each of a MERGE's reducers writes files of its own, and may read the table again.
   *
   * @param reduction how many times fewer rows the join gets than Hive expects
   */
  public static void adaptToPrunedMerge(long reduction, Configuration query) {
    raiseDefault(REDUCER_BYTES, reduction * query.getLong(REDUCER_BYTES, 0), query);
  }

  private static void raiseDefault(String limit, long least, Configuration query) {
    long preset = HiveConf.getConfVars(limit).defaultLongVal;
    if (!CurrentQuery.isSessionWide(query)
        && least > preset
        && query.getLong(limit, preset) == preset) {
      query.setLong(limit, least);
    }
  }

  /** Whether the statement only queries this table, and could get more than one reducer. */
  public static boolean mayLimitReducers(String table, Configuration query) {
    return !CurrentQuery.isSessionWide(query)
        && query.getInt(MOST_REDUCERS, 1) > 1
        && StatementText.onlyAggregatesOrSorts(table, query);
  }

  /** Allows as many reducers as this much data needs, if that is fewer than are allowed now. */
  public static void limitReducers(long dataBytes, Configuration query) {
    long needed = 1 + dataBytes / Math.max(1, query.getLong(REDUCER_BYTES, 1));
    query.setLong(MOST_REDUCERS, Math.min(needed, query.getInt(MOST_REDUCERS, 1)));
  }

  /**
   * Before it rewrites a DELETE, Hive 4 asks whether whole partitions will do. For that it parses
   * the condition again without its backticks (DeleteSemanticAnalyzer.tryMetadataUpdate), which
   * fails on a name such as {@code `date`}. A document table has no partitions.
   */
  static void adaptToChange(Configuration query) {
    if (!CurrentQuery.isSessionWide(query)) {
      query.setBoolean("hive.optimize.delete.metadata.only", false);
    }
  }

  /**
   * Hive 4's MergeRewriter passes the id to cardinality_violation(), which always throws. If the id
   * is a constant, ConstantPropagate makes that call a constant too, and the MERGE fails.
   */
  static void adaptToMerge(Configuration query) {
    query.setBoolean("hive.optimize.constant.propagation", false);
  }

  /** Hive 4's SharedWorkOptimizer would merge the scans of two versions of a table into one. */
  static void adaptToTimeTravel(Configuration query) {
    query.setBoolean("hive.optimize.shared.work", false);
  }
}
