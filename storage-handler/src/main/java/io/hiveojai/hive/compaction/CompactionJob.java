package io.hiveojai.hive.compaction;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.read.DocumentSplit;
import io.hiveojai.hive.write.TaskAttempt;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/**
 * Runs a full compaction in the tasks of a scan. Each stages its share as a part of the statement's
 * write, so that Hive's commit of an INSERT publishes them all.
 */
public final class CompactionJob {
  private static final String NOTE = "scan.compacts";

  private CompactionJob() {}

  /** Whether the table's one scan is filtered by the function alone, and feeds the table itself. */
  public static boolean isAskedFor(PlannedTable table, JobConf job) throws IOException {
    Optional<Properties> sink = sinkOf(table, job);
    return sink.isPresent() && PlannedWrite.effectOf(TableProperties.of(sink.get())).isOfInsert();
  }

  public static InputSplit[] planSplits(PlannedTable table, Path location, long splitBytes, JobConf job)
      throws IOException {
    // EXPLAIN ANALYZE runs the job but never commits, and a planned compaction would keep others
    // off
    // the table's files for half an hour. Only that statement gives operators a folder for counts.
    if (scansOf(table, job).get(0).getConf().getRuntimeStatsTmpDir() != null) {
      return new InputSplit[] {new DocumentSplit(location, table.pack(), null)};
    }
    String packed = table.withNote(NOTE, "").pack();
    return table.open(job).planCompaction(splitBytes).stream()
        .map(split -> new DocumentSplit(location, packed, split))
        .toArray(InputSplit[]::new);
  }

  /** Returns what is left to read: after a compaction, nothing. */
  public static DocumentSplit runIfAny(DocumentSplit input, JobConf job, Reporter reporter)
      throws IOException {
    PlannedTable table = input.table();
    Split split = input.split();
    if (split == null || !table.hasNote(NOTE)) {
      return input;
    }
    PlannedWrite write =
        PlannedWrite.of(sinkOf(table, job).orElseThrow(() -> new IOException(CompactFunction.USAGE)), job);
    write.report(
        TaskAttempt.of(write, new Path(NOTE), job), 1, write.compact(split, reporter::progress));
    return new DocumentSplit(input.getPath(), table.pack(), null);
  }

  private static Optional<Properties> sinkOf(PlannedTable table, JobConf job) {
    String name = table.spec().hiveName();
    List<TableScanOperator> scans = scansOf(table, job);
    if (scans.size() != 1
        || scans.get(0).getNumChild() != 1
        || !isMark(scans.get(0).getChildOperators().get(0))) {
      return Optional.empty();
    }
    return sinksBelow(
            scans.get(0).getChildOperators().get(0),
            TableMapping.columnNames(table.spec().properties()))
        .map(sink -> sink.getTableInfo().getProperties())
        .filter(sink -> name.equals(sink.getProperty(hive_metastoreConstants.META_TABLE_NAME)))
        .findAny();
  }

  private static List<TableScanOperator> scansOf(PlannedTable table, JobConf job) {
    return ScanPlan.of(job)
        .map(plan -> plan.scansOf(table.spec().hiveName()))
        .orElse(Collections.emptyList());
  }

  private static boolean isMark(Operator<?> operator) {
    ExprNodeDesc condition =
        operator instanceof FilterOperator
            ? ((FilterOperator) operator).getConf().getPredicate()
            : null;
    // By name, as the plan may have been read by another class loader.
    return condition instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) condition)
            .getGenericUDF()
            .getClass()
            .getName()
            .equals(CompactFunction.class.getName());
  }

  /** The sinks that get the operator's rows, whose columns have these names, as they are. */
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
}
