package io.hiveojai.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;

/** The calls that a hook makes to the metastore, through the client that is calling the hook. */
public final class Metastore {
  private Metastore() {}

  public static Path warehouse(Configuration conf) {
    return new Path(conf.get("metastore.warehouse.dir", conf.get("hive.metastore.warehouse.dir")));
  }

  /**
   * Looks up {@code database.table}. Fails if a temporary table hides it, as
   * SessionHiveMetaStoreClient then cannot show the stored one.
   */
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

  public static boolean isOn(Table table, String parameter) {
    return table.isSetParameters() && Boolean.parseBoolean(table.getParameters().get(parameter));
  }

  /**
   * With metastore.strict.managed.tables, Hive 3's HiveStrictManagedUtils refuses a managed table
   * of a storage handler. Hive 4 turns such a table into an external one that owns its data.
   */
  public static boolean refusesManagedTables() throws HiveException {
    try {
      return HiveVersion.IS_HIVE_3
          && Boolean.parseBoolean(
              Hive.get().getMSC().getConfigValue("metastore.strict.managed.tables", "false"));
    } catch (TException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  /** Stores a definition. The call names no ALTER operation, so our own hook lets it pass. */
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

  /**
   * The tables that pass a test, which is slow as it reads the whole catalog. Tables whose handler
   * cannot be loaded are left out, since they are not ours.
   */
  public static List<Table> findAll(Predicate<Table> test) throws HiveException {
    List<Table> found = new ArrayList<>();
    for (String database : Hive.get().getAllDatabases()) {
      tablesIn(database).stream().filter(test).forEach(found::add);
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

  private static void rethrowUnlessHandlerIsMissing(HiveException e) throws HiveException {
    if (!HiveErrors.isMissingHandler(e)) {
      throw e;
    }
  }
}
