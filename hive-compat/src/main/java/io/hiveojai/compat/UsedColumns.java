package io.hiveojai.compat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.JobConf;

/**
 * Finds the struct members that a query uses, so that the others need not be read. The list that
 * Hive's ColumnPruner makes will not do: it misses members where scans are merged, or where a
 * struct is wrapped in another.
 *
 * <p>A path is a column's name followed by those of members, all in lower case.
 */
public final class UsedColumns {
  /** An entry that tells our list of paths from Hive's. */
  private static final String OWN_LIST = "hive-ojai";

  private UsedColumns() {}

  /** Empty unless the expression is a name such as {@code ship.zone}. */
  public static Optional<List<String>> pathOf(ExprNodeDesc expression) {
    List<String> path = new ArrayList<>();
    ExprNodeDesc inner = expression;
    for (; inner instanceof ExprNodeFieldDesc; inner = ((ExprNodeFieldDesc) inner).getDesc()) {
      path.add(0, ((ExprNodeFieldDesc) inner).getFieldName().toLowerCase(Locale.ROOT));
    }
    if (!(inner instanceof ExprNodeColumnDesc)) {
      return Optional.empty();
    }
    path.add(0, ((ExprNodeColumnDesc) inner).getColumn().toLowerCase(Locale.ROOT));
    return Optional.of(path);
  }

  /** The paths that a job's scans use. A column of which nothing is known is listed whole. */
  public static List<List<String>> of(String table, List<String> columns, JobConf job) {
    List<List<String>> used = new ArrayList<>();
    Set<String> listed = ColumnProjectionUtils.getNestedColumnPaths(job);
    if (listed.contains(OWN_LIST)) {
      listed.forEach(
          path -> used.add(Arrays.asList(path.toLowerCase(Locale.ROOT).split("\\.", -1))));
    }
    ScanPlan.scansOf(table, job).forEach(scan -> addBelow(scan, columns, used));
    for (String column : columns) {
      if (used.stream().noneMatch(path -> path.get(0).equals(column))) {
        used.add(Collections.singletonList(column));
      }
    }
    used.removeIf(path -> !columns.contains(path.get(0)));
    return used;
  }

  /** Replaces Hive's list, which is all that a reader gets if the query runs without a task. */
  public static void listIn(TableScanOperator scan, List<String> columns) {
    List<List<String>> used = new ArrayList<>();
    addBelow(scan, columns, used);
    used.removeIf(path -> !columns.contains(path.get(0)));
    // Hive's list has no escape for its separators.
    if (used.stream().flatMap(List::stream).allMatch(name -> name.matches("\\w+"))) {
      List<String> listed = new ArrayList<>(Collections.singleton(OWN_LIST));
      used.forEach(path -> listed.add(String.join(".", path)));
      scan.setNeededNestedColumnPaths(listed);
    }
  }

  private static void addBelow(
      Operator<?> operator, List<String> columns, List<List<String>> used) {
    for (Operator<?> child : operator.getChildOperators()) {
      Object step = child.getConf();
      if (step instanceof FilterDesc) {
        add(((FilterDesc) step).getPredicate(), used);
        addBelow(child, columns, used);
      } else if (step instanceof SelectDesc && !((SelectDesc) step).isSelStarNoCompute()) {
        ((SelectDesc) step).getColList().forEach(value -> add(value, used));
      } else {
        columns.forEach(column -> used.add(Collections.singletonList(column)));
      }
    }
  }

  private static void add(ExprNodeDesc expression, List<List<String>> used) {
    Optional<List<String>> path = pathOf(expression);
    if (path.isPresent()) {
      used.add(path.get());
    } else if (expression.getChildren() != null) {
      expression.getChildren().forEach(child -> add(child, used));
    }
  }
}
