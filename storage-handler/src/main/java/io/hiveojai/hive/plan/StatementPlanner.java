package io.hiveojai.hive.plan;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.HiveVersion;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.compat.StatementText;
import io.hiveojai.compat.TableReference;
import io.hiveojai.hive.ddl.TablePlacement;
import io.hiveojai.hive.read.InputSplitPlanner;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.CtasStaging;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapred.JobConf;

/**
 * Plans a statement's scans and sinks. It changes nothing in a store, as the statement may be only
 * explained. Hive's hooks for this allow no checked exception.
 */
public final class StatementPlanner {
  /** Starts the name of a job's setting which says that its write to a table has been named. */
  private static final String EXECUTING = "hiveojai.executing.";

  private StatementPlanner() {}

  public static void planScan(Properties table, Map<String, String> job) {
    try {
      // Hive asks again for the same scan, also while the statement runs.
      if (table.getProperty(InputSplitPlanner.KEY) == null) {
        Configuration conf = querySettings();
        StatementState statement = StatementState.compiling(conf);
        PlannedTable planned = pin(TableProperties.of(table), statement, conf);
        statement.addRead(planned.uuid());
        table.setProperty(InputSplitPlanner.KEY, planned.pack());
        table.setProperty(
            DocumentTable.READ_LATEST, Boolean.toString(StatementText.mayWrite(conf)));
      }
      job.put(DocumentTable.READ_LATEST, table.getProperty(DocumentTable.READ_LATEST, "true"));
      job.put(InputSplitPlanner.KEY, table.getProperty(InputSplitPlanner.KEY));
    } catch (IOException | DefinitionException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** The plan goes into the sink's own table properties: in a job, other tables' would cover it. */
  public static void planSink(Properties table) {
    try {
      Configuration conf = querySettings();
      OptimizerSettings.adaptToSink(conf);
      if (exists(table)) {
        planWrite(table, conf);
      } else {
        planCreation(table, conf);
      }
    } catch (IOException | DefinitionException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Makes a sink that PREPARE planned a write of the running EXECUTE, with an identity and a base
   * version of its own. Hive plans an EXECUTE's scans anew, but its sinks reach the handler only as
   * the job is submitted. Any other sink or scan is left alone.
   */
  public static void planExecution(Properties sink, JobConf job) {
    try {
      Optional<PlannedTable> prepared = PlannedWrite.prepared(sink, job);
      if (!prepared.isPresent()) {
        return;
      }
      PlannedTable old = prepared.get();
      StatementState statement = StatementState.findOrStart(querySettings());
      PlannedTable write = statement.write(old.spec().hiveName());
      // A statement on Tez has one job, so a second is a re-execution. MapReduce has no such thing.
      String seen = EXECUTING + old.spec().hiveName();
      if (write == null || (HiveVersion.runsOnTez(job) && job.get(seen) == null)) {
        write = PlannedWrite.named(old.atVersion(statement.pin(old.spec(), old.open(job)).version()), job);
        statement.addWrite(write);
        job.setBoolean(seen, true);
      }
      SinkOperation effect = PlannedWrite.effectOf(TableProperties.of(sink));
      addSink(
          PlannedWrite.recordsScans(old) ? PlannedWrite.recordingScans(write, job) : write,
          effect,
          sink,
          statement);
    } catch (IOException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** The columns by which a MERGE checks its cardinality. Writers need no order. */
  public static List<FieldSchema> sortColumns(Properties table) {
    return planChange(
        table,
        (clauses, spec) ->
            clauses.isMerge()
                ? Collections.singletonList(spec.idColumn())
                : Collections.emptyList());
  }

  /**
   * The columns of a deleting sink. A MERGE selects all anyway, and would find the id ambiguous.
   */
  public static List<FieldSchema> selectColumns(Properties table, String operation) {
    return planChange(
        table,
        (clauses, spec) ->
            operation.equals("MERGE") ? Collections.emptyList() : clauses.keyAndChecked(spec));
  }

  /** Notes that the statement is an UPDATE, a DELETE or a MERGE of the table. */
  private static List<FieldSchema> planChange(
      Properties table, BiFunction<ChangeClauses, TableSpec, List<Column>> selected) {
    try {
      Configuration query = querySettings();
      TableSpec spec = TableSpec.of(TableProperties.of(table));
      StatementState statement = StatementState.compiling(query);
      ChangeClauses clauses = statement.changeOf(spec.hiveName());
      if (clauses == null) {
        clauses = new ChangeClauses(spec, query);
        statement.addChange(spec.hiveName(), clauses);
      }
      return selected.apply(clauses, spec).stream()
          .map(column -> new FieldSchema(column.name(), column.type().getTypeName(), null))
          .collect(Collectors.toList());
    } catch (IOException | DefinitionException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static void planWrite(Properties table, Configuration conf)
      throws IOException, DefinitionException {
    TableProperties properties = TableProperties.of(table);
    StatementState statement = StatementState.compiling(conf);
    PlannedTable write = statement.write(properties.tableName());
    if (write == null) {
      write = PlannedWrite.plan(pin(properties, statement, conf), conf);
      write.spec().requirePresent();
      statement.addWrite(write);
    }
    ChangeClauses clauses = statement.changeOf(properties.tableName());
    SinkOperation effect = clauses == null ? SinkOperation.ofInsert(write.spec(), conf) : clauses.nextSink();
    // The tasks of a join get ids from all over the table, so each would read most of it to edit.
    if (clauses != null
        && clauses.isMerge()
        && effect.kind() == SinkOperation.Kind.UPDATE
        && write.spec().showsAllOf(write.open(conf), write.version())) {
      effect = SinkOperation.REPLACE;
    }
    if (!effect.takesIdsAlone()) {
      write.spec().mapping().requireWritable();
    }
    if (clauses == null
        ? changesWhatItSelects(write, effect, conf)
        : clauses.readsUnnamedFields()) {
      write = PlannedWrite.recordingScans(write, conf);
    }
    addSink(write, effect, table, statement);
  }

  /** Under these modes, an INSERT that selects from its own table is an UPDATE or a DELETE. */
  private static boolean changesWhatItSelects(PlannedTable write, SinkOperation effect, Configuration conf)
      throws IOException, DefinitionException {
    return (effect.kind() == SinkOperation.Kind.MERGE || effect.kind() == SinkOperation.Kind.DELETE)
        && write.open(conf).hasOtherWriters()
        && TableReference.selectsFrom(write.spec(), conf);
  }

  private static void addSink(
      PlannedTable write, SinkOperation effect, Properties sink, StatementState statement) throws IOException {
    if (effect.edits()) {
      statement.addRead(write.uuid());
    }
    PlannedWrite.addSink(write, effect, sink);
  }

  private static void planCreation(Properties table, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    TableSpec spec = TableSpec.of(TableProperties.of(table));
    spec.mapping().requireWritable();
    new TablePlacement(spec, conf).requireFree();
    StatementState.compiling(conf).setSpool(CtasStaging.plan(table, conf));
  }

  private static PlannedTable pin(
      TableProperties properties, StatementState statement, Configuration conf)
      throws IOException, DefinitionException {
    TableSpec spec = TableSpec.of(properties);
    DocumentTable table = new TableAddress(properties).open(conf);
    spec.requireIdTypeOf(table);
    Optional<AsOf> past = spec.asOf();
    return past.isPresent()
        ? PlannedTable.of(spec, table.uuid(), past.get().versionIn(table, CurrentQuery.of(conf)))
        : statement.pin(spec, table);
  }

  /** Hive describes a table that a query is to create without the metastore's properties. */
  private static boolean exists(Properties table) {
    return table.getProperty(hive_metastoreConstants.FILE_INPUT_FORMAT) != null;
  }

  /** A handler may have the session's configuration, which can tell of another statement. */
  private static Configuration querySettings() throws HiveException {
    return Hive.get().getConf();
  }
}
