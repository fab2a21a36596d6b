package io.hiveojai.hive;

import io.hiveojai.hive.commit.MapReduceCommitter;
import io.hiveojai.hive.ddl.AlterTable;
import io.hiveojai.hive.ddl.CreateTable;
import io.hiveojai.hive.ddl.DropTable;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.read.DocumentInputFormat;
import io.hiveojai.hive.statistics.RecordedSize;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.WriteId;
import java.io.IOError;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultHiveMetaHook;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hive's calls around the changes to one table. */
public final class DocumentMetaHook extends DefaultHiveMetaHook {
  private static final Logger LOG = LoggerFactory.getLogger(DocumentMetaHook.class);

  private final Configuration conf;
  private @Nullable CreateTable creation;
  private boolean deletesData = true;

  public DocumentMetaHook(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public void preCreateTable(Table table) throws MetaException {
    run(
        () -> {
          creation = new CreateTable(table, conf);
          creation.prepare();
        });
    RecordedSize.putInto(table, conf);
  }

  /** Hive 4 only: whether the metastore need not be called. */
  @Override
  public boolean createHMSTableInHook() {
    return creation != null && creation.isInMetastore();
  }

  /** Follows {@link #preCreateTable} if, say, the name is taken or the connection breaks. */
  @Override
  public void rollbackCreateTable(Table table) {
    try {
      Objects.requireNonNull(creation).rollBack();
    } catch (IOException | HiveException e) {
      // Thrown, this would hide the failure that decides whether the client tries again.
      LOG.warn("Cannot roll back the creation of table {}.", table.getTableName(), e);
    }
  }

  @Override
  public void commitCreateTable(Table table) throws MetaException {
    run(Objects.requireNonNull(creation)::commit);
  }

  /** Hive 4 only. */
  @Override
  public void preDropTable(Table table, boolean deleteData) {
    deletesData = deleteData;
    preDropTable(table);
  }

  @Override
  public void preDropTable(Table table) {
    ifPossible(table, removal -> removal.prepare(deletesData));
  }

  @Override
  public void rollbackDropTable(Table table) {
    ifPossible(table, removal -> removal.rollBack(deletesData));
  }

  @Override
  public void commitDropTable(Table table, boolean deleteData) throws MetaException {
    if (deleteData) {
      run(() -> new DropTable(table).commit());
    } else {
      ifPossible(table, DropTable::keepDocuments);
    }
  }

  /** Hive 4 only. Its CHANGE COLUMN fails on a table that was stored without an input format. */
  @Override
  public void postGetTable(Table table) {
    if (table.isSetSd() && !table.getSd().isSetInputFormat()) {
      table.getSd().setInputFormat(DocumentInputFormat.class.getName());
    }
  }

  @Override
  public void preAlterTable(Table table, @Nullable EnvironmentContext context)
      throws MetaException {
    // Without an operation, Hive is only recording statistics.
    if (context != null
        && context.isSetProperties()
        && context.getProperties().containsKey(ALTER_TABLE_OPERATION_TYPE)) {
      run(() -> new AlterTable(table, context.getProperties(), conf).run());
    }
    RecordedSize.putInto(table, conf);
  }

  /** Hive 4 only. It runs DELETE without WHERE as TRUNCATE, so ownership plays no part. */
  @Override
  public void preTruncateTable(
      Table table, EnvironmentContext context, @Nullable List<String> partitions) {
    try {
      TableProperties properties = DocumentProperties.of(table);
      if (partitions != null) {
        throw new IOException(
            "Cannot truncate a partition of table " + properties.tableName() + ": it has none.");
      }
      TableSpec.of(properties).requirePresent();
      DocumentTable documents = new TableAddress(properties).open(conf);
      WriteId write = new WriteId(UUID.randomUUID(), documents.version());
      documents.commit(write, Collections.emptyList(), CommitMode.OVERWRITE);
    } catch (IOException | DefinitionException e) {
      // TruncateTableOperation shows a client "Exception while processing" for any exception. An
      // error passes it by, and DDLTask fails the statement with the error's message.
      throw new IOError(e);
    }
  }

  /** Hive 3 only: called before any job, but not under EXPLAIN ANALYZE. */
  @Override
  public void preInsertTable(Table table, boolean overwrite) throws MetaException {
    run(
        () -> {
          if (MapReduceCommitter.isNeeded(Hive.get().getConf())) {
            writeTo(table).announce(modeOf(overwrite));
          }
        });
  }

  /** Hive 3 on Tez only: called once the statement's jobs have run. */
  @Override
  public void commitInsertTable(Table table, boolean overwrite) throws MetaException {
    run(() -> writeTo(table).publish(modeOf(overwrite)));
    RecordedSize.refresh(table, conf);
  }

  /** Hive calls this only when the commit fails, which may yet have published the write. */
  @Override
  public void rollbackInsertTable(Table table, boolean overwrite) {}

  /** A table can be dropped even if its definition is broken. */
  private static void ifPossible(Table table, Consumer<DropTable> step) {
    try {
      step.accept(new DropTable(table));
    } catch (IOException | DefinitionException | HiveException e) {
      LOG.warn("Cannot find the documents of table {}.", table.getTableName(), e);
    }
  }

  private static PlannedWrite writeTo(Table table) throws HiveException, IOException {
    // This hook's own configuration is the session's, whose query id may be another statement's.
    Configuration query = Hive.get().getConf();
    return new PlannedWrite(
        StatementState.plannedWrite(DocumentProperties.of(table).tableName(), query), query);
  }

  private static CommitMode modeOf(boolean overwrite) {
    return overwrite ? CommitMode.OVERWRITE : CommitMode.UPSERT;
  }

  private static void run(Step step) throws MetaException {
    try {
      step.run();
    } catch (IOException | SerDeException | HiveException e) {
      MetaException failure = new MetaException(Objects.toString(e.getMessage(), e.toString()));
      failure.initCause(e);
      throw failure;
    }
  }

  private interface Step {
    void run() throws IOException, SerDeException, HiveException;
  }
}
