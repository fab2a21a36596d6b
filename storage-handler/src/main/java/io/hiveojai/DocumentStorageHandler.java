package io.hiveojai;

import io.hiveojai.compat.Hive4;
import io.hiveojai.compat.JobSettings;
import io.hiveojai.compat.TimeTravel;
import io.hiveojai.hive.DocumentMetaHook;
import io.hiveojai.hive.DocumentSerDe;
import io.hiveojai.hive.commit.MapReduceCommitter;
import io.hiveojai.hive.commit.Speculation;
import io.hiveojai.hive.compaction.CompactFunction;
import io.hiveojai.hive.ddl.AccessControl;
import io.hiveojai.hive.ddl.AlterTable;
import io.hiveojai.hive.ddl.TableHistory;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.StatementPlanner;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.hive.read.DocumentInputFormat;
import io.hiveojai.hive.read.InputSplitPlanner;
import io.hiveojai.hive.statistics.TableSize;
import io.hiveojai.hive.write.DocumentOutputFormat;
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
    StatementPlanner.planScan(table.getProperties(), jobProperties);
  }

  @Override
  public void configureOutputJobProperties(TableDesc table, Map<String, String> jobProperties) {
    StatementPlanner.planSink(table.getProperties());
  }

  @Override
  public void configureJobConf(TableDesc table, JobConf job) {
    StatementPlanner.planExecution(table.getProperties(), job);
    Speculation.settle(table.getProperties(), job);
    JobSettings.ship(table.getProperties(), job);
    AccessControl.prepare(table.getProperties(), job);
    MapReduceCommitter.enlistIfNeeded(table.getProperties(), job);
  }

  /** The store orders its own commits, so Hive's lock need only keep the table from a DROP. */
  @Override
  public LockType getLockType(WriteEntity write) {
    return LockType.SHARED_READ;
  }

  @Override
  public DecomposedPredicate decomposePredicate(
      JobConf job, Deserializer serDe, ExprNodeDesc condition) {
    return ScanPushDown.decompose((DocumentSerDe) serDe, condition);
  }

  @Override
  public Estimation estimate(JobConf job, TableScanOperator scan, long enough)
      throws HiveException {
    try {
      InputSplitPlanner.noteUsedParts(scan, job);
      return TableSize.ofScan(scan, job);
    } catch (IOException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  /** Hive 4 only. The default would show every property of the table. */
  @Override
  public URI getURIForAuth(org.apache.hadoop.hive.metastore.api.Table table) {
    return AccessControl.uriOf(table, getConf());
  }

  /** Hive 4 only. */
  @Override
  public boolean canProvideBasicStatistics() {
    return true;
  }

  /** Hive 4 only. */
  @Override
  public Map<String, String> getBasicStatistics(Partish table) {
    return TableSize.ofTable(table.getTable().getMetadata(), getConf());
  }

  /** Hive 4 only. */
  @Override
  public boolean isAllowedAlterOperation(AlterTableType operation) {
    AlterTable.requireAllowed(String.valueOf(operation));
    return true;
  }

  /** Hive 4 only. */
  @Override
  public boolean supportsTruncateOnNonNativeTables() {
    return true;
  }

  /** Hive 4 only. */
  @Override
  public AcidSupportType supportsAcidOperations() {
    return Hive4.acidSupport();
  }

  /** Hive 4 only. */
  @Override
  public List<FieldSchema> acidSelectColumns(Table table, Context.Operation operation) {
    return StatementPlanner.selectColumns(table.getMetadata(), String.valueOf(operation));
  }

  /** Hive 4 only. */
  @Override
  public List<FieldSchema> acidSortColumns(Table table, Context.Operation operation) {
    return StatementPlanner.sortColumns(table.getMetadata());
  }

  /** Hive 4 only. */
  @Override
  public boolean isTimeTravelAllowed() {
    TimeTravel.prepare();
    return true;
  }

  /** Hive 4 only. */
  @Override
  @SuppressWarnings("rawtypes")
  public void executeOperation(Table table, AlterTableExecuteSpec order) {
    Hive4.execute(table, order, getConf());
  }

  @Override
  public StorageHandlerInfo getStorageHandlerInfo(
      org.apache.hadoop.hive.metastore.api.Table table) {
    return TableHistory.of(table, getConf());
  }

  /** Hive 4 only. */
  @Override
  public boolean commitInMoveTask() {
    return true;
  }

  /** Hive 4 only: called once for each table that a statement wrote, on either engine. */
  @Override
  public void storageHandlerCommit(Properties table, Context.Operation operation)
      throws HiveException {
    try {
      PlannedWrite.publish(table, Hive4.modeOf(operation), getConf());
    } catch (IOException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  /** Hive writes this text into the table's {@code storage_handler} property and into plans. */
  @Override
  public String toString() {
    return getClass().getName();
  }
}
