package io.hiveojai.compat;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UnionOperator;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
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

  /** Whether partitions add rows that are not counted. Hive does not show which ones it reads. */
  public final boolean omitsPartitions;

  private RowEstimate(long rows, boolean isFiltered, boolean omitsPartitions) {
    this.rows = rows;
    this.isFiltered = isFiltered;
    this.omitsPartitions = omitsPartitions;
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
      if (scan.getConf().getTableMetadata().isPartitioned()) {
        return new RowEstimate(0, false, true);
      }
      OptionalLong rows = known.apply(scan);
      return new RowEstimate(rows.isPresent() ? rows.getAsLong() : rowsOf(scan), false, false);
    }
    long rows = 0;
    boolean isFiltered = operator instanceof FilterOperator && narrows((FilterOperator) operator);
    boolean omitsPartitions = false;
    for (Operator<?> parent : operator.getParentOperators()) {
      RowEstimate above = seen.get(parent);
      if (above == null) {
        above = of(parent, known, seen);
        seen.put(parent, above);
      }
      rows = operator instanceof UnionOperator ? rows + above.rows : Math.max(rows, above.rows);
      isFiltered |= above.isFiltered;
      omitsPartitions |= above.omitsPartitions;
    }
    if (operator instanceof LimitOperator) {
      int limit = ((LimitOperator) operator).getConf().getLimit();
      if (limit >= 0 && (limit < rows || omitsPartitions)) {
        return new RowEstimate(limit, false, false);
      }
    }
    return new RowEstimate(rows, isFiltered, omitsPartitions);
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
    long rows =
        StatsUtils.getNumRows(
            Hive.get().getConf(), Hive4.columnsOf(scan), table, null, new AtomicInteger());
    // Hive finds no files for the table of a handler that gives no size, and takes it for empty.
    return table.isNonNative() && rows <= 1 ? UNKNOWN : Math.min(rows, UNKNOWN);
  }

  private static boolean isDynamic(ExprNodeDesc expression) {
    return expression instanceof ExprNodeDynamicListDesc
        || (expression.getChildren() != null
            && expression.getChildren().stream().anyMatch(RowEstimate::isDynamic));
  }
}
