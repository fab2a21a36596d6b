package io.hiveojai.hive.statistics;

import io.hiveojai.compat.HiveVersion;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table's size in the metastore, which is the only place where Hive 3 looks for it when it plans
 * for Tez. It is a hint, so no statement fails over it.
 */
public final class RecordedSize {
  private static final Logger LOG = LoggerFactory.getLogger(RecordedSize.class);

  /** How far a table that was already too large to broadcast may outgrow its record. */
  private static final double TOLERATED_GROWTH = 1.25;

  private RecordedSize() {}

  /** Puts the present size into a definition that is on its way to the metastore. */
  public static void putInto(Table table, Configuration conf) {
    if (HiveVersion.ASKS_FOR_STATISTICS) {
      return;
    }
    try {
      TableAddress address = TableAddress.of(table);
      TableSize.ofVersion(address, address.findLatest(conf), conf).forEach(table::putToParameters);
    } catch (IOException | DefinitionException | RuntimeException e) {
      LOG.warn("Cannot measure table {}.", table.getTableName(), e);
    }
  }

  /** Records the size after a commit. */
  public static void refresh(Table table, Configuration conf) {
    String database = table.getDbName();
    String name = table.getTableName();
    EnvironmentContext context = new EnvironmentContext();
    context.putToProperties(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE);
    try {
      // Read anew, so as not to undo an ALTER made while the statement ran.
      Table current = Hive.get().getTable(database, name).getTTable();
      putInto(current, conf);
      Hive.get().getMSC().alter_table(current.getCatName(), database, name, current, context);
    } catch (HiveException | TException | RuntimeException e) {
      LOG.warn("Cannot record the size of table {}.{}.", database, name, e);
    }
  }

  /** Whether the record could make Hive broadcast more than {@code limit} bytes of the table. */
  public static boolean understates(TableProperties table, long limit, Configuration conf) {

    try {
      long recorded = bytesIn(table.asMap());
      long actual = bytesIn(TableSize.ofTable(table, conf));
      return actual > limit && (recorded <= limit || actual > TOLERATED_GROWTH * (double) recorded);
    } catch (IOException | DefinitionException | HiveException | RuntimeException e) {
      // A statement that reads the table will report this; one that drops it must go on.
      LOG.debug("Cannot measure table {}.", table.tableName(), e);
      return false;
    }
  }

  private static long bytesIn(Map<String, String> statistics) {
    return Long.parseLong(statistics.getOrDefault(StatsSetupConst.RAW_DATA_SIZE, "0"));
  }
}
