package io.hiveojai.hive.plan;

import io.hiveojai.hive.HiveVersion;
import io.hiveojai.hive.change.Clauses;
import io.hiveojai.hive.change.Effect;
import io.hiveojai.hive.change.StatementText;
import io.hiveojai.hive.change.TableReference;
import io.hiveojai.hive.commit.Spool;
import io.hiveojai.hive.commit.Write;
import io.hiveojai.hive.ddl.Placement;
import io.hiveojai.hive.read.Scan;
import io.hiveojai.hive.statistics.OptimizerSettings;
import io.hiveojai.hive.table.PlannedTable;
import io.hiveojai.hive.table.SessionZone;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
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
public final class Planning {
  /** Starts the name of a job's setting which says that its write to a table has been named. */
  private static final String EXECUTING = "hiveojai.executing.";

  private Planning() {}

  public static void planScan(Properties table, Map<String, String> job) {
    try {
      // Hive asks again for the same scan, also while the statement runs.
      if (table.getProperty(Scan.KEY) == null) {
        Configuration conf = querySettings();
        Statement statement = Statement.compiling(conf);
        PlannedTable planned = pin(TableProperties.of(table), statement, conf);
        statement.addRead(planned.uuid());
        table.setProperty(Scan.KEY, planned.pack());
        table.setProperty(
            DocumentTable.READ_LATEST, Boolean.toString(StatementText.mayWrite(conf)));
      }
      job.put(DocumentTable.READ_LATEST, table.getProperty(DocumentTable.READ_LATEST, "true"));
      job.put(Scan.KEY, table.getProperty(Scan.KEY));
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
      Optional<PlannedTable> prepared = Write.prepared(sink, job);
      if (!prepared.isPresent()) {
        return;
      }
      PlannedTable old = prepared.get();
      Statement statement = Statement.findOrStart(querySettings());
      PlannedTable write = statement.write(old.spec().hiveName());
      // A statement on Tez has one job, so a second is a re-execution. MapReduce has no such thing.
      String seen = EXECUTING + old.spec().hiveName();
      if (write == null || (HiveVersion.runsOnTez(job) && job.get(seen) == null)) {
        write = Write.named(old.atVersion(statement.pin(old.spec(), old.open(job)).version()), job);
        statement.addWrite(write);
        job.setBoolean(seen, true);
      }
      Effect effect = Write.effectOf(TableProperties.of(sink));
      addSink(
          Write.recordsScans(old) ? Write.recordingScans(write, job) : write,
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
      Properties table, BiFunction<Clauses, TableSpec, List<Column>> selected) {
    try {
      Configuration query = querySettings();
      TableSpec spec = TableSpec.of(TableProperties.of(table));
      Statement statement = Statement.compiling(query);
      Clauses clauses = statement.changeOf(spec.hiveName());
      if (clauses == null) {
        clauses = new Clauses(spec, query);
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
    Statement statement = Statement.compiling(conf);
    PlannedTable write = statement.write(properties.tableName());
    if (write == null) {
      write = Write.plan(pin(properties, statement, conf), conf);
      write.spec().requirePresent();
      statement.addWrite(write);
    }
    Clauses clauses = statement.changeOf(properties.tableName());
    Effect effect = clauses == null ? Effect.ofInsert(write.spec(), conf) : clauses.nextSink();
    // The tasks of a join get ids from all over the table, so each would read most of it to edit.
    if (clauses != null
        && clauses.isMerge()
        && effect.kind() == Effect.Kind.UPDATE
        && write.spec().showsAllOf(write.open(conf), write.version())) {
      effect = Effect.REPLACE;
    }
    if (!effect.takesIdsAlone()) {
      write.spec().mapping().requireWritable();
    }
    if (clauses == null
        ? changesWhatItSelects(write, effect, conf)
        : clauses.readsUnnamedFields()) {
      write = Write.recordingScans(write, conf);
    }
    addSink(write, effect, table, statement);
  }

  /** Under these modes, an INSERT that selects from its own table is an UPDATE or a DELETE. */
  private static boolean changesWhatItSelects(PlannedTable write, Effect effect, Configuration conf)
      throws IOException, DefinitionException {
    return (effect.kind() == Effect.Kind.MERGE || effect.kind() == Effect.Kind.DELETE)
        && write.open(conf).hasOtherWriters()
        && TableReference.selectsFrom(write.spec(), conf);
  }

  private static void addSink(
      PlannedTable write, Effect effect, Properties sink, Statement statement) throws IOException {
    if (effect.edits()) {
      statement.addRead(write.uuid());
    }
    Write.addSink(write, effect, sink);
  }

  private static void planCreation(Properties table, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    TableSpec spec = TableSpec.of(TableProperties.of(table));
    spec.mapping().requireWritable();
    new Placement(spec, conf).requireFree();
    Statement.compiling(conf).setSpool(Spool.plan(table, conf));
  }

  private static PlannedTable pin(
      TableProperties properties, Statement statement, Configuration conf)
      throws IOException, DefinitionException {
    TableSpec spec = TableSpec.of(properties);
    DocumentTable table = new TableAddress(properties).open(conf);
    spec.requireIdTypeOf(table);
    Optional<AsOf> past = spec.asOf();
    return past.isPresent()
        ? PlannedTable.of(spec, table.uuid(), past.get().versionIn(table, SessionZone.of(conf)))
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
