package io.hiveojai.compat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.hive.pushdown.NestedColumn;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.JobConf;

/**
 * Finds the members of nested columns that a query uses, so that the others need not be read.
 * Hive's own list will not do: it misses members where scans are merged or a struct is wrapped in
 * another.
 */
public final class UsedColumns {
  /** Marks a list of paths as made here. */
  private static final String OWN_LIST = "hive-ojai";

  private final TableMapping table;
  private final List<NestedColumn> parts = new ArrayList<>();

  private UsedColumns(TableMapping table) {
    this.table = table;
  }

  public static Projection of(TableMapping table, BitSet columns, JobConf job) {
    UsedColumns used = new UsedColumns(table);
    Set<String> listed = ColumnProjectionUtils.getNestedColumnPaths(job);
    if (listed.contains(OWN_LIST)) {
      listed.forEach(
          path ->
              NestedColumn.of(Arrays.asList(path.split("\\.", -1)), table)
                  .ifPresent(used.parts::add));
    }
    ScanPlan.of(job).ifPresent(plan -> plan.scansOf(table.tableName()).forEach(used::addBelow));
    for (Column column : table.columns()) {
      if (used.parts.stream().noneMatch(part -> part.column.index() == column.index())) {
        used.parts.add(new NestedColumn(column, Collections.emptyList()));
      }
    }
    used.parts.removeIf(part -> !columns.get(part.column.index()));
    return Projection.of(used.parts.stream().map(NestedColumn::path).collect(Collectors.toList()));
  }

  /** Replaces Hive's list, which is all that the reader gets if the query runs without a task. */
  public static void listIn(TableScanOperator scan, TableMapping table) {
    UsedColumns used = new UsedColumns(table);
    used.addBelow(scan);
    List<String> paths = new ArrayList<>(Collections.singleton(OWN_LIST));
    for (NestedColumn part : used.parts) {
      List<String> names = new ArrayList<>(part.members);
      names.add(0, part.column.name());
      // The list has no escape for its separators.
      if (!names.stream().allMatch(name -> name.matches("\\w+"))) {
        return;
      }
      paths.add(String.join(".", names));
    }
    scan.setNeededNestedColumnPaths(paths);
  }

  private void addBelow(Operator<?> operator) {
    for (Operator<?> child : operator.getChildOperators()) {
      Object step = child.getConf();
      if (step instanceof FilterDesc) {
        add(((FilterDesc) step).getPredicate());
        addBelow(child);
      } else if (step instanceof SelectDesc && !((SelectDesc) step).isSelStarNoCompute()) {
        ((SelectDesc) step).getColList().forEach(this::add);
      } else {
        table
            .columns()
            .forEach(column -> parts.add(new NestedColumn(column, Collections.emptyList())));
      }
    }
  }

  private void add(ExprNodeDesc expression) {
    Optional<NestedColumn> part = NestedColumn.of(expression, table);
    if (part.isPresent()) {
      parts.add(part.get());
    } else if (expression.getChildren() != null) {
      expression.getChildren().forEach(this::add);
    }
  }
}
