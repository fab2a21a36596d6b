package io.hiveojai.compat;

import io.hiveojai.mapping.table.TableProperties;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/** Hive's plan of a task that scans tables. */
public final class ScanPlan {
  private final MapWork work;

  private ScanPlan(MapWork work) {
    this.work = work;
  }

  /** Empty where a query reads a table without a task. */
  public static Optional<ScanPlan> of(Configuration conf) {
    if (Utilities.getPlanPath(conf) == null) {
      return Optional.empty();
    }
    // On Tez, the smaller side of a merge join has a plan of its own.
    BaseWork work =
        "tez".equals(conf.get("hive.execution.engine")) ? Utilities.getMergeWork(conf) : null;
    return Optional.ofNullable(
            work instanceof MapWork ? (MapWork) work : Utilities.getMapWork(conf))
        .map(ScanPlan::new);
  }

  /** Empty unless the task scans this table, whose name is qualified by its database. */
  public static Optional<ScanPlan> of(String table, Configuration conf) {
    return of(conf).filter(plan -> !plan.scansOf(table).isEmpty());
  }

  /** Present if the task takes batches. */
  public Optional<VectorizedRowBatchCtx> batchContext() {
    return work.getVectorMode() ? Optional.of(work.getVectorizedRowBatchCtx()) : Optional.empty();
  }

  public List<TableScanOperator> scansOf(String table) {
    return work.getAllRootOperators().stream()
        .filter(TableScanOperator.class::isInstance)
        .map(TableScanOperator.class::cast)
        .filter(
            scan ->
                table.equals(
                    scan.getConf().getDatabaseName() + "." + scan.getConf().getTableName()))
        .collect(Collectors.toList());
  }

  /** The properties of the table or partition that a file is in, as its SerDe gets them. */
  public Optional<TableProperties> propertiesOf(Path file) {
    try {
      PartitionDesc part = HiveFileFormatUtils.getFromPathRecursively(partitions(), file, null);
      return Optional.of(
          TableProperties.of(part.getTableDesc().getProperties(), part.getProperties()));
    } catch (IOException notInThisPlan) {
      return Optional.empty();
    }
  }

  /** The method's return type differs between Hive 3 and 4. */
  @SuppressWarnings("unchecked")
  private Map<Path, PartitionDesc> partitions() {
    try {
      return (Map<Path, PartitionDesc>)
          MapWork.class.getMethod("getPathToPartitionInfo").invoke(work);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read the plan of this version of Hive.", e);
    }
  }
}
