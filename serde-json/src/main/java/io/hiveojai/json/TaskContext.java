package io.hiveojai.json;

import io.hiveojai.mapping.table.TableMapping;
import java.util.BitSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** What a SerDe can find out about the task that it runs in. A query may run without any. */
final class TaskContext {
  private final TableMapping mapping;
  private final @Nullable Configuration conf;

  TaskContext(TableMapping mapping, @Nullable Configuration conf) {
    this.mapping = mapping;
    this.conf = conf;
  }

  /** A vectorized task asks for every column of a row, and then keeps only these. */
  BitSet readableColumns() {
    BitSet columns = new BitSet();
    MapWork work = work();
    if (work == null || !work.getVectorMode()) {
      columns.set(0, mapping.columns().size());
    } else {
      for (int column : work.getVectorizedRowBatchCtx().getDataColumnNums()) {
        columns.set(column);
      }
    }
    return columns;
  }

  /** Where the current record is. Hive tracks files only in a task. */
  String place(long recordsRead) {
    if (work() != null) {
      IOContext io = IOContextMap.get(conf);
      if (io.getInputPath() != null) {
        return "the record at byte " + io.getCurrentBlockStart() + " of " + io.getInputPath();
      }
    }
    return "record " + recordsRead + " of the table";
  }

  Reporter reporter() {
    MapredContext task = MapredContext.get();
    return task == null || task.getReporter() == null ? Reporter.NULL : task.getReporter();
  }

  /** The plan of the map task that scans the table, if this is one. */
  private @Nullable MapWork work() {
    if (conf == null || MapredContext.get() == null || !MapredContext.get().isMap()) {
      return null;
    }
    MapWork work = Utilities.getMapWork(conf);
    return work != null && work.getAllRootOperators().stream().anyMatch(this::scansTable)
        ? work
        : null;
  }

  private boolean scansTable(Operator<?> root) {
    if (!(root.getConf() instanceof TableScanDesc)) {
      return false;
    }
    TableScanDesc scan = (TableScanDesc) root.getConf();
    return mapping.tableName().equals(scan.getDatabaseName() + "." + scan.getTableName());
  }
}
