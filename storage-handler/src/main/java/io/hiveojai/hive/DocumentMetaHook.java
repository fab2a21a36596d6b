package io.hiveojai.hive;

import io.hiveojai.compat.HiveErrors;
import io.hiveojai.hive.commit.MapReduceCommitter;
import io.hiveojai.hive.commit.WriteCommitter;
import io.hiveojai.hive.ddl.AlterTable;
import io.hiveojai.hive.ddl.CreateTable;
import io.hiveojai.hive.ddl.DropTable;
import io.hiveojai.hive.read.DocumentInputFormat;
import io.hiveojai.hive.statistics.RecordedSize;
import io.hiveojai.hive.write.CtasStaging;
import io.hiveojai.mapping.table.DefinitionException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultHiveMetaHook;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Dispatches the calls that Hive makes before and after it changes a table in the metastore. */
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
    HiveErrors.runInMetaHook(
        () -> {
          creation = new CreateTable(table, CtasStaging.ofCurrentQuery(), conf);
          creation.prepare();
        });
    RecordedSize.putInto(table, conf);
  }

  /** Hive 4 only: if this is true, Hive does not call the metastore to create the table. */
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
      // Throwing would hide the original failure, which decides whether the client tries again.
      LOG.warn("Cannot roll back the creation of table {}.", table.getTableName(), e);
    }
  }

  @Override
  public void commitCreateTable(Table table) throws MetaException {
    HiveErrors.runInMetaHook(Objects.requireNonNull(creation)::commit);
  }

  /** Hive 4 only. */
  @Override
  public void preDropTable(Table table, boolean deleteData) {
    deletesData = deleteData;
    preDropTable(table);
  }

  @Override
  public void preDropTable(Table table) {
    ifPossible(table, drop -> drop.prepare(deletesData));
  }

  @Override
  public void rollbackDropTable(Table table) {
    ifPossible(table, drop -> drop.rollBack(deletesData));
  }

  @Override
  public void commitDropTable(Table table, boolean deleteData) throws MetaException {
    if (deleteData) {
      HiveErrors.runInMetaHook(() -> new DropTable(table).commit());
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
    // Without an operation, Hive is only recording statistics, as it does after an INSERT.
    if (context != null
        && context.isSetProperties()
        && context.getProperties().containsKey(ALTER_TABLE_OPERATION_TYPE)) {
      HiveErrors.runInMetaHook(() -> new AlterTable(table, context.getProperties(), conf).run());
    }
    RecordedSize.putInto(table, conf);
  }

  /** Hive 4 only. */
  @Override
  public void preTruncateTable(
      Table table, EnvironmentContext context, @Nullable List<String> partitions) {
    try {
      AlterTable.truncate(table, partitions, conf);
    } catch (IOException | DefinitionException e) {
      throw HiveErrors.inTruncate(e);
    }
  }

  /** Hive 3 only: called before any job, but not under EXPLAIN ANALYZE. */
  @Override
  public void preInsertTable(Table table, boolean overwrite) throws MetaException {
    HiveErrors.runInMetaHook(() -> MapReduceCommitter.announceIfNeeded(table, overwrite));
  }

  /** Hive 3 on Tez only: called once the statement's jobs have run. */
  @Override
  public void commitInsertTable(Table table, boolean overwrite) throws MetaException {
    HiveErrors.runInMetaHook(() -> WriteCommitter.ofCurrentQuery(table).commit(overwrite));
    RecordedSize.refresh(table, conf);
  }

  /** Hive calls this only if the commit throws. It may have succeeded, so nothing is undone. */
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
}
