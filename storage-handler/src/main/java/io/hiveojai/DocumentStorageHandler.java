package io.hiveojai;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Hive4;
import io.hiveojai.compat.HiveErrors;
import io.hiveojai.compat.TimeTravel;
import io.hiveojai.compat.UsedColumns;
import io.hiveojai.hive.DocumentMetaHook;
import io.hiveojai.hive.DocumentSerDe;
import io.hiveojai.hive.commit.MapReduceCommitter;
import io.hiveojai.hive.commit.WriteCommitter;
import io.hiveojai.hive.compaction.CompactFunction;
import io.hiveojai.hive.ddl.AccessControl;
import io.hiveojai.hive.ddl.AlterTable;
import io.hiveojai.hive.ddl.TableHistory;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.plan.StatementPlanner;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.hive.read.DocumentInputFormat;
import io.hiveojai.hive.statistics.JoinPruning;
import io.hiveojai.hive.statistics.TableSize;
import io.hiveojai.hive.write.DocumentOutputFormat;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.ddl.table.AlterTableType;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.hooks.WriteEntity;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler.AcidSupportType;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler.DecomposedPredicate;
import org.apache.hadoop.hive.ql.metadata.InputEstimator;
import org.apache.hadoop.hive.ql.metadata.InputEstimator.Estimation;
import org.apache.hadoop.hive.ql.metadata.StorageHandlerInfo;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.AlterTableExecuteSpec;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.stats.Partish;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.mapred.JobConf;

/** Gives Hive keyed JSON document tables. It only dispatches. */
public class DocumentStorageHandler extends DefaultStorageHandler
    implements InputEstimator, HiveStoragePredicateHandler {

  @Override
  public void setConf(Configuration conf) {
    super.setConf(conf);
    CompactFunction.register();
  }

  @Override
  public Class<DocumentInputFormat> getInputFormatClass() {
    return DocumentInputFormat.class;
  }

  @Override
  public Class<DocumentOutputFormat> getOutputFormatClass() {
    return DocumentOutputFormat.class;
  }

  @Override
  public Class<DocumentSerDe> getSerDeClass() {
    return DocumentSerDe.class;
  }

  @Override
  public HiveMetaHook getMetaHook() {
    return new DocumentMetaHook(getConf());
  }

  @Override
  public void configureInputJobProperties(TableDesc table, Map<String, String> jobProperties) {
    HiveErrors.runUnchecked(() -> StatementPlanner.planScan(table.getProperties(), jobProperties));
  }

  @Override
  public void configureOutputJobProperties(TableDesc table, Map<String, String> jobProperties) {
    HiveErrors.runUnchecked(() -> StatementPlanner.planSink(table.getProperties()));
  }

  @Override
  public void configureJobConf(TableDesc table, JobConf job) {
    HiveErrors.runUnchecked(() -> StatementPlanner.planJob(table.getProperties(), job));
    MapReduceCommitter.enlistIfNeeded(table.getProperties(), job);
  }

  /** The store orders its own commits, so Hive's lock only has to keep a DROP out. */
  @Override
  public LockType getLockType(WriteEntity write) {
    return LockType.SHARED_READ;
  }

  @Override
  public DecomposedPredicate decomposePredicate(
      JobConf job, Deserializer serDe, ExprNodeDesc condition) {
    return HiveErrors.callUnchecked(
        () -> ScanPushDown.decompose(((DocumentSerDe) serDe).spec(), condition));
  }

  /** This is the only call in which Hive shows a handler the operators of a scan. */
  @Override
  public Estimation estimate(JobConf job, TableScanOperator scan, long enough)
      throws HiveException {
    try {
      PlannedTable table = PlannedTable.ofScan(job);
      UsedColumns.listIn(scan, table.spec().columnNames());
      return TableSize.ofScan(table, scan, job);
    } catch (IOException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  @Override
  public StorageHandlerInfo getStorageHandlerInfo(
      org.apache.hadoop.hive.metastore.api.Table table) {
    return TableHistory.of(table, getConf());
  }

  /** Hive writes this text into the table's {@code storage_handler} property and into plans. */
  @Override
  public String toString() {
    return getClass().getName();
  }

  // Only Hive 4 calls the methods from here on.

  /** Hive's default would put the value of every table property into the URI. */
  @Override
  public URI getURIForAuth(org.apache.hadoop.hive.metastore.api.Table table) {
    return AccessControl.uriOf(table, getConf());
  }

  @Override
  public boolean canProvideBasicStatistics() {
    return true;
  }

  @Override
  public Map<String, String> getBasicStatistics(Partish table) {
    return HiveErrors.callUnchecked(
        () -> TableSize.ofTable(TableProperties.of(table.getTable().getMetadata()), getConf()));
  }

  @Override
  public boolean addDynamicSplitPruningEdge(Table table, ExprNodeDesc condition) {
    return HiveErrors.callUnchecked(() -> JoinPruning.plan(table, condition));
  }

  @Override
  public boolean isAllowedAlterOperation(AlterTableType operation) {
    AlterTable.requireAllowed(String.valueOf(operation));
    return true;
  }

  @Override
  public boolean supportsTruncateOnNonNativeTables() {
    return true;
  }

  @Override
  public AcidSupportType supportsAcidOperations() {
    return Hive4.acidSupport();
  }

  @Override
  public List<FieldSchema> acidSelectColumns(Table table, Context.Operation operation) {
    return HiveErrors.callUnchecked(
        () ->
            StatementPlanner.planChange(table.getMetadata())
                .selectColumns(String.valueOf(operation)));
  }

  @Override
  public List<FieldSchema> acidSortColumns(Table table, Context.Operation operation) {
    return HiveErrors.callUnchecked(
        () -> StatementPlanner.planChange(table.getMetadata()).sortColumns());
  }

  @Override
  public boolean isTimeTravelAllowed() {
    HiveErrors.runUnchecked(() -> TimeTravel.prepare(CurrentQuery.settings()));
    return true;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void executeOperation(Table table, AlterTableExecuteSpec order) {
    AsOf past = Hive4.rollbackTarget(order, AsOf::time, AsOf::parse);
    HiveErrors.runUnchecked(() -> TableHistory.rollBack(table, past, getConf()));
  }

  @Override
  public boolean commitInMoveTask() {
    return true;
  }

  /** Called once for each table that a statement wrote, on either engine. */
  @Override
  public void storageHandlerCommit(Properties table, Context.Operation operation)
      throws HiveException {
    try {
      WriteCommitter.commitSink(table, Hive4.isOverwrite(operation), getConf());
    } catch (IOException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }
}
