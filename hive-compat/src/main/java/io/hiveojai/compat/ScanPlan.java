package io.hiveojai.compat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/**
 * Reads the plan (MapWork) of the task that scans a table. Hive tells an input format little, and
 * what it puts into the job's settings may be left over from another table. A query that Hive
 * answers without a task has no plan, and then nothing is found here.
 *
 * <p>Tables are named as {@code database.table}.
 */
public final class ScanPlan {
  private ScanPlan() {}

  public static List<TableScanOperator> scansOf(String table, Configuration conf) {
    return workOf(conf).map(work -> scansIn(work, table)).orElse(Collections.emptyList());
  }

  /** Present if the task scans the table and is vectorized. */
  public static Optional<VectorizedRowBatchCtx> batchContext(String table, Configuration conf) {
    return workOf(conf)
        .filter(work -> !scansIn(work, table).isEmpty() && work.getVectorMode())
        .map(MapWork::getVectorizedRowBatchCtx);
  }

  /** Whether Hive adds the keys of a join to the condition of the table's scan at run time. */
  public static boolean isPrunedByJoin(String table, Configuration conf) {
    return workOf(conf)
        .filter(work -> scansIn(work, table).size() == 1)
        .filter(work -> !work.getEventSourceTableDescMap().isEmpty())
        .isPresent();
  }

  /** The table or partition that a file belongs to. */
  public static Optional<PartitionDesc> partitionOf(Path file, Configuration conf) {
    try {
      Optional<MapWork> work = workOf(conf);
      return work.isPresent()
          ? Optional.of(
              HiveFileFormatUtils.getFromPathRecursively(partitionsIn(work.get()), file, null))
          : Optional.empty();
    } catch (IOException notInThisPlan) {
      return Optional.empty();
    }
  }

  /** The condition of each operator that takes the scan's rows. Empty if one takes them all. */
  public static List<ExprNodeDesc> filtersBelow(TableScanOperator scan) {
    List<ExprNodeDesc> filters = new ArrayList<>();
    for (Operator<?> child : scan.getChildOperators()) {
      if (!(child instanceof FilterOperator)) {
        return new ArrayList<>();
      }
      filters.add(((FilterOperator) child).getConf().getPredicate());
    }
    return filters;
  }

  /** Only under EXPLAIN ANALYZE does AnnotateRunTimeStatsOptimizer give operators this folder. */
  public static boolean isExplainAnalyze(String table, Configuration conf) {
    return scansOf(table, conf).get(0).getConf().getRuntimeStatsTmpDir() != null;
  }

  /** The table properties of the sink, if the task runs INSERT INTO t SELECT * FROM t WHERE f(). */
  public static Optional<Properties> sinkOfSelfInsert(
      String table, List<String> columns, Class<?> function, Configuration conf) {
    List<TableScanOperator> scans = scansOf(table, conf);
    List<ExprNodeDesc> filters =
        scans.size() == 1 ? filtersBelow(scans.get(0)) : Collections.emptyList();
    if (filters.size() != 1 || !isCallOf(function, filters.get(0))) {
      return Optional.empty();
    }
    return sinksBelow(scans.get(0).getChildOperators().get(0), columns)
        .map(sink -> sink.getTableInfo().getProperties())
        .filter(sink -> table.equals(sink.getProperty(hive_metastoreConstants.META_TABLE_NAME)))
        .findAny();
  }

  /** Compares names, because the plan may hold another session's copy of the class. */
  private static boolean isCallOf(Class<?> function, ExprNodeDesc condition) {
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return false;
    }
    GenericUDF called = ((ExprNodeGenericFuncDesc) condition).getGenericUDF();
    return called.getClass().getName().equals(function.getName());
  }

  /** The sinks that get the operator's rows unchanged. The rows' columns have the given names. */
  private static Stream<FileSinkDesc> sinksBelow(Operator<?> operator, List<String> columns) {
    return operator.getChildOperators().stream()
        .flatMap(
            child -> {
              OperatorDesc step = child.getConf();
              if (step instanceof FileSinkDesc) {
                return Stream.of((FileSinkDesc) step);
              }
              if (step instanceof SelectDesc && selects((SelectDesc) step, columns)) {
                return sinksBelow(child, ((SelectDesc) step).getOutputColumnNames());
              }
              // Hive checks NOT NULL constraints with a filter.
              return step instanceof FilterDesc ? sinksBelow(child, columns) : Stream.empty();
            });
  }

  private static boolean selects(SelectDesc select, List<String> columns) {
    return select.getColList().stream()
        .map(
            value ->
                value instanceof ExprNodeColumnDesc ? ((ExprNodeColumnDesc) value).getColumn() : "")
        .collect(Collectors.toList())
        .equals(columns);
  }

  private static Optional<MapWork> workOf(Configuration conf) {
    if (Utilities.getPlanPath(conf) == null) {
      return Optional.empty();
    }
    // On Tez, the smaller side of a merge join has a plan of its own.
    BaseWork work =
        "tez".equals(conf.get(HiveVersion.ENGINE)) ? Utilities.getMergeWork(conf) : null;
    return Optional.ofNullable(
        work instanceof MapWork ? (MapWork) work : Utilities.getMapWork(conf));
  }

  private static List<TableScanOperator> scansIn(MapWork work, String table) {
    return work.getAllRootOperators().stream()
        .filter(TableScanOperator.class::isInstance)
        .map(TableScanOperator.class::cast)
        .filter(
            scan ->
                table.equals(
                    scan.getConf().getDatabaseName() + "." + scan.getConf().getTableName()))
        .collect(Collectors.toList());
  }

  /** Uses reflection, because the method's return type differs between Hive 3 and Hive 4. */
  @SuppressWarnings("unchecked")
  private static Map<Path, PartitionDesc> partitionsIn(MapWork work) {
    try {
      return (Map<Path, PartitionDesc>)
          MapWork.class.getMethod("getPathToPartitionInfo").invoke(work);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read the plan of this version of Hive.", e);
    }
  }
}
