package io.hiveojai.compat;

import io.hiveojai.hive.table.DocumentProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;

/** What a hook asks of the metastore, through the client that is calling it. */
public final class Metastore {
  private Metastore() {}

  public static Path warehouse(Configuration conf) {
    return new Path(conf.get("metastore.warehouse.dir", conf.get("hive.metastore.warehouse.dir")));
  }

  /** The table of a name such as {@code database.table}. */
  public static Optional<Table> find(String hiveName) throws HiveException {
    String[] names = hiveName.split("\\.", 2);
    Optional<Table> found =
        Optional.ofNullable(Hive.get().getTable(names[0], names[1], false))
            .map(table -> table.getTTable());
    if (found.isPresent() && found.get().isTemporary()) {
      throw new HiveException("Cannot look up table " + hiveName + ": a temporary one hides it.");
    }
    return found;
  }

  /** Whether a Hive table was created with the document table. */
  public static boolean names(Table table, UUID documents) {
    return documents
        .toString()
        .equals(table.getParameters().get(DocumentProperties.TABLE_UUID.name()));
  }

  /** Stores a definition. It names no operation, so a handler's hook lets it pass. */
  @SuppressWarnings("deprecation") // On Hive 3 no other form reaches a temporary table.
  public static void replace(Table table) throws HiveException {
    EnvironmentContext context = new EnvironmentContext();
    context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
    try {
      Hive.get()
          .getMSC()
          .alter_table_with_environmentContext(
              table.getDbName(), table.getTableName(), table, context);
    } catch (TException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  /** All Hive tables that were created with a document table. This reads the whole catalog. */
  public static List<Table> tablesOver(UUID documents) throws HiveException {
    List<Table> found = new ArrayList<>();
    for (String database : Hive.get().getAllDatabases()) {
      tablesIn(database).stream().filter(table -> names(table, documents)).forEach(found::add);
    }
    return found;
  }

  private static List<Table> tablesIn(String database) throws HiveException {
    List<Table> tables = new ArrayList<>();
    try {
      Hive.get().getAllTableObjects(database).forEach(table -> tables.add(table.getTTable()));
    } catch (HiveException e) {
      rethrowUnlessHandlerIsMissing(e);
      for (String name : Hive.get().getAllTables(database)) {
        try {
          find(database + "." + name).ifPresent(tables::add);
        } catch (HiveException single) {
          rethrowUnlessHandlerIsMissing(single);
        }
      }
    }
    return tables;
  }

  /** Hive 4 loads the handler of each table that it fetches. One that is missing is not ours. */
  private static void rethrowUnlessHandlerIsMissing(HiveException e) throws HiveException {
    if (!String.valueOf(e.getMessage()).contains("Failed to load storage handler")) {
      throw e;
    }
  }
}
