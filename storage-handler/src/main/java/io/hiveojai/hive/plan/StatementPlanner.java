package io.hiveojai.hive.plan;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.HiveVersion;
import io.hiveojai.compat.JobSettings;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.compat.StatementText;
import io.hiveojai.compat.TableReference;
import io.hiveojai.hive.ddl.TablePlacement;
import io.hiveojai.hive.plan.SinkOperation.Kind;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableVersion;
import io.hiveojai.store.provider.AddOns;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ClassUtil;

/**
 * Plans a statement's scans, sinks and jobs. It changes nothing in a store, as the statement may
 * only be explained.
 */
public final class StatementPlanner {
  /** The prefix of a job's setting which says that an EXECUTE's write to a table has its id. */
  private static final String EXECUTING = "hiveojai.executing.";

  private StatementPlanner() {}

  public static void planScan(Properties table, Map<String, String> job)
      throws IOException, DefinitionException, HiveException {
    // Hive asks again for the same scan, even while the statement runs. The first answer stays.
    if (table.getProperty(PlannedTable.SCAN_KEY) == null) {
      Configuration query = CurrentQuery.settings();
      StatementState statement = StatementState.compiling(query);
      PlannedTable planned = pin(TableProperties.of(table), statement, query);
      statement.tablesRead.add(planned.uuid());
      table.setProperty(PlannedTable.SCAN_KEY, planned.pack());
      table.setProperty(DocumentTable.READ_LATEST, Boolean.toString(StatementText.mayWrite(query)));
    }
    job.put(DocumentTable.READ_LATEST, table.getProperty(DocumentTable.READ_LATEST, "true"));
    job.put(PlannedTable.SCAN_KEY, table.getProperty(PlannedTable.SCAN_KEY));
  }

  /** Stores the plan in the sink's table properties, as another table could replace the job's. */
  public static void planSink(Properties sink)
      throws IOException, DefinitionException, HiveException {
    Configuration query = CurrentQuery.settings();
    OptimizerSettings.adaptToSink(query);
    // Hive describes a table that a query is to create without the metastore's properties.
    if (sink.getProperty(hive_metastoreConstants.FILE_INPUT_FORMAT) != null) {
      planWrite(sink, query);
    } else {
      TableSpec spec = TableSpec.of(TableProperties.of(sink));
      spec.mapping().requireWritable();
      TablePlacement placement = new TablePlacement(spec, query);
      placement.requireFree();
      PlannedCtas ctas = PlannedCtas.plan(spec, placement.store(), query);
      ctas.putInto(sink);
      StatementState.compiling(query).ctas = ctas;
    }
  }

  /** Notes that the statement is an UPDATE, a DELETE or a MERGE of the table. */
  public static ChangeClauses planChange(Properties table)
      throws IOException, DefinitionException, HiveException {
    Configuration query = CurrentQuery.settings();
    TableSpec spec = TableSpec.of(TableProperties.of(table));
    StatementState statement = StatementState.compiling(query);
    ChangeClauses clauses = statement.changes.get(spec.hiveName());
    if (clauses == null) {
      clauses = new ChangeClauses(spec, query);
      statement.changes.put(spec.hiveName(), clauses);
    }
    return clauses;
  }

  /** Prepares a job that reads or writes the table, just before Hive submits it. */
  public static void planJob(Properties table, JobConf job) throws IOException, HiveException {
    Optional<PlannedWrite> prepared = PlannedWrite.prepared(table, job);
    if (prepared.isPresent()) {
      planExecution(prepared.get(), table, job);
    }
    Optional<PlannedCtas> ctas = PlannedCtas.of(TableProperties.of(table));
    if (table.getProperty(PlannedWrite.KEY) != null || ctas.isPresent()) {
      JobSettings.avoidSpeculation(job);
    }
    String pluginJar = ClassUtil.findContainingJar(StatementPlanner.class);
    if (pluginJar != null) {
      JobSettings.shipJar(pluginJar, job);
    }
    // A CREATE TABLE AS SELECT may name no store yet, and its tasks need one only for a draft.
    String store =
        ctas.flatMap(PlannedCtas::draftStore)
            .orElse(table.getProperty(DocumentProperties.STORE.name()));
    if (store != null) {
      AddOns.jarOf(store, job).ifPresent(jar -> JobSettings.shipJar(jar.getPath(), job));
      // Hive obtains delegation tokens only for its own folder of the table, and not for the store.
      Stores.open(store, job).prepare(job);
    }
  }

  /**
   * Gives a sink that PREPARE planned a write id and a base version for the running EXECUTE. Hive
   * plans an EXECUTE's scans anew, but shows the handler its sinks only as the job is submitted.
   */
  private static void planExecution(PlannedWrite prepared, Properties sink, JobConf job)
      throws IOException, HiveException {
    StatementState statement = StatementState.findOrStart(CurrentQuery.settings());
    PlannedWrite write = statement.writes.get(prepared.hiveName());
    // On Tez a statement has one job, so a second job is a re-execution and needs a new id. On
    // MapReduce there is no re-execution.
    String seen = EXECUTING + prepared.hiveName();
    if (write == null || (HiveVersion.runsOnTez(job) && job.get(seen) == null)) {
      PlannedTable old = prepared.table();
      TableVersion latest = new TableVersion(old.uuid(), old.open(job).version());
      write =
          PlannedWrite.withNewId(old.atVersion(statement.pin(old.spec(), latest).version()), job);
      statement.writes.put(write.hiveName(), write);
      job.setBoolean(seen, true);
    }
    addSink(
        prepared.recordsScans() ? write.recordingScans(job) : write,
        prepared.operation(),
        sink,
        statement);
  }

  private static void planWrite(Properties sink, Configuration query)
      throws IOException, DefinitionException, HiveException {
    TableProperties properties = TableProperties.of(sink);
    StatementState statement = StatementState.compiling(query);
    PlannedWrite write = statement.writes.get(properties.tableName());
    if (write == null) {
      write = PlannedWrite.plan(pin(properties, statement, query), query);
      write.table().spec().requireCurrent();
      statement.writes.put(write.hiveName(), write);
    }
    PlannedTable table = write.table();
    ChangeClauses clauses = statement.changes.get(properties.tableName());
    SinkOperation operation =
        clauses == null ? SinkOperation.ofInsert(table.spec(), query) : clauses.nextSink();
    // Each task of a MERGE's join gets ids from all over the table, and would read most of it to
    // edit their documents. That is not needed if a row holds the whole document.
    if (clauses != null
        && clauses.isMerge()
        && operation.kind() == Kind.UPDATE
        && table.spec().showsAllOf(table.open(query), table.version())) {
      operation = SinkOperation.REPLACE;
    }
    if (!operation.takesIdsAlone()) {
      table.spec().mapping().requireWritable();
    }
    if (clauses == null
        ? changesWhatItSelects(table, operation, query)
        : clauses.readsUnnamedFields()) {
      write = write.recordingScans(query);
    }
    addSink(write, operation, sink, statement);
  }

  /** In these write modes, an INSERT that selects from its own table is an UPDATE or a DELETE. */
  private static boolean changesWhatItSelects(
      PlannedTable table, SinkOperation operation, Configuration query)
      throws IOException, DefinitionException {
    return (operation.kind() == Kind.MERGE || operation.kind() == Kind.DELETE)
        && table.open(query).hasOtherWriters()
        && !ChangeClauses.referencesTo(table.spec(), TableReference.inStatement(query)).isEmpty();
  }

  private static void addSink(
      PlannedWrite write, SinkOperation operation, Properties sink, StatementState statement)
      throws IOException {
    if (operation.edits()) {
      statement.tablesRead.add(write.table().uuid());
    }
    write.addSink(operation, sink);
  }

  /** Fixes the document table and the version that the statement will use. */
  private static PlannedTable pin(
      TableProperties properties, StatementState statement, Configuration query)
      throws IOException, DefinitionException, HiveException {
    TableSpec spec = TableSpec.of(properties);
    Optional<AsOf> past = spec.asOf();
    if (past.isPresent()) {
      DocumentTable table = spec.address().open(query);
      spec.requireIdTypeOf(table);
      return PlannedTable.of(
          spec, table.uuid(), past.get().versionIn(table, CurrentQuery.timeZone(query)));
    }
    TableVersion latest = StatementState.latestOf(spec.address(), query);
    spec.requireIdTypeOf(spec.address().open(latest.table, query));
    return statement.pin(spec, latest);
  }
}
