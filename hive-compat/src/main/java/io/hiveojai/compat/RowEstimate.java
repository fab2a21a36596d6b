package io.hiveojai.compat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UnionOperator;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.ppr.PartitionPruner;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.stats.StatsUtils;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;

/**
 * How many rows an operator gives, judged from the sizes of the tables above it. Hive makes its own
 * estimates only after it has asked a handler whether to prune a join.
 */
public final class RowEstimate {
  /** Larger than any limit, and small enough to be added up. */
  private static final long UNKNOWN = 1L << 40;

  /** The rows if no condition drops any, and no join or table function multiplies them. */
  public final long rows;

  /** Whether a condition of the user's drops some of them. */
  public final boolean isFiltered;

  private RowEstimate(long rows, boolean isFiltered) {
    this.rows = rows;
    this.isFiltered = isFiltered;
  }

  /**
   * Estimates the rows of an operator.
   *
   * @param known the rows that a scan reads, if the caller knows them better than Hive does
   */
  public static RowEstimate of(
      Operator<?> operator, Function<TableScanOperator, OptionalLong> known) throws HiveException {
    return of(operator, known, new HashMap<>());
  }

  /** Lateral views give an operator many paths to a scan, so {@code seen} keeps each result. */
  private static RowEstimate of(
      Operator<?> operator,
      Function<TableScanOperator, OptionalLong> known,
      Map<Operator<?>, RowEstimate> seen)
      throws HiveException {
    if (operator instanceof TableScanOperator) {
      TableScanOperator scan = (TableScanOperator) operator;
      OptionalLong rows = known.apply(scan);
      return new RowEstimate(rows.isPresent() ? rows.getAsLong() : rowsOf(scan), false);
    }
    long rows = 0;
    boolean isFiltered = operator instanceof FilterOperator && narrows((FilterOperator) operator);
    for (Operator<?> parent : operator.getParentOperators()) {
      if (!seen.containsKey(parent)) {
        seen.put(parent, of(parent, known, seen));
      }
      RowEstimate above = seen.getOrDefault(parent, new RowEstimate(UNKNOWN, false));
      rows = operator instanceof UnionOperator ? rows + above.rows : Math.max(rows, above.rows);
      isFiltered |= above.isFiltered;
    }
    if (operator instanceof LimitOperator) {
      int limit = ((LimitOperator) operator).getConf().getLimit();
      if (limit >= 0 && limit < rows) {
        return new RowEstimate(limit, false);
      }
    }
    return new RowEstimate(rows, isFiltered);
  }

  /** Hive adds conditions of its own above a join, which drop few rows or none. */
  private static boolean narrows(FilterOperator filter) {
    return ExprNodeDescUtils.split(filter.getConf().getPredicate()).stream()
        .filter(part -> !(part instanceof ExprNodeConstantDesc) && !isDynamic(part))
        .anyMatch(
            part ->
                !(part instanceof ExprNodeGenericFuncDesc
                    && ((ExprNodeGenericFuncDesc) part).getGenericUDF()
                        instanceof GenericUDFOPNotNull));
  }

  private static long rowsOf(TableScanOperator scan) throws HiveException {
    Table table = scan.getConf().getTableMetadata();
    HiveConf query = Hive.get().getConf();
    PrunedPartitionList partitions = null;
    if (table.isPartitioned()) {
      List<ExprNodeDesc> conditions = partitionConditions(scan);
      // To list all partitions could take longer than the pruning saves.
      if (conditions.isEmpty()) {
        return UNKNOWN;
      }
      partitions =
          PartitionPruner.prune(
              table,
              ExprNodeDescUtils.mergePredicates(conditions),
              query,
              scan.getConf().getAlias(),
              new HashMap<>());
    }
    long rows =
        StatsUtils.getNumRows(query, Hive4.columnsOf(scan), table, partitions, new AtomicInteger());
    // Hive finds no files for the table of a handler that gives no size, and takes it for empty.
    return table.isNonNative() && rows <= 1 ? UNKNOWN : Math.min(rows, UNKNOWN);
  }

  private static List<ExprNodeDesc> partitionConditions(TableScanOperator scan) {
    ExprNodeDesc condition = scan.getConf().getFilterExpr();
    List<String> keys = scan.getConf().getTableMetadata().getPartColNames();
    return condition == null
        ? new ArrayList<>()
        : ExprNodeDescUtils.split(condition).stream()
            .filter(part -> !isDynamic(part) && part.getCols() != null)
            .filter(part -> !part.getCols().isEmpty() && keys.containsAll(part.getCols()))
            .map(ExprNodeDesc::clone)
            .collect(Collectors.toList());
  }

  private static boolean isDynamic(ExprNodeDesc expression) {
    return expression instanceof ExprNodeDynamicListDesc
        || (expression.getChildren() != null
            && expression.getChildren().stream().anyMatch(RowEstimate::isDynamic));
  }
}
