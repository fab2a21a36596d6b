package io.hiveojai.hive.ddl;

import io.hiveojai.compat.DdlSyntax;
import io.hiveojai.hive.recovery.DdlIntent;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.mapping.table.DefinitionException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * One DROP TABLE. Hive passes deleteData=true for EXTERNAL tables too, so ownership decides. DROP
 * DATABASE makes a new hook for each step, so nothing is kept between them.
 */
public final class DropTable {
  private final TableAddress address;
  private final DdlRecovery recovery;
  private final DdlIntent intent;

  public DropTable(Table table) throws DefinitionException, HiveException, IOException {
    Configuration query = Hive.get().getConf();
    address = new TableAddress(DocumentProperties.of(table));
    recovery = new DdlRecovery(query);
    // Hive 3 and Hive 4 each have a property for this, and neither tells a hook about PURGE.
    boolean purge =
        CreateTable.isOn(table, "auto.purge")
            || CreateTable.isOn(table, "skip.trash")
            || DdlSyntax.dropsWithPurge(query);
    intent = DdlIntent.toDrop(address, purge ? DdlIntent.Kind.PURGE : DdlIntent.Kind.DROP);
  }

  public void prepare(boolean deleteData) {
    recovery.settle(address.store(), address.path(), null);
    if (deleteData && address.isOwner()) {
      recovery.beginDrop(intent);
    }
  }

  public void commit() throws IOException {
    if (address.isOwner()) {
      recovery.finishDrop(intent);
    }
  }

  /** The table was dropped by a client that keeps the data. */
  public void keepDocuments() {
    recovery.forget(intent);
    recovery.withdrawDrops(intent);
  }

  /** After a lost reply the client's next try finds no table, and calls no hook. */
  public void rollBack(boolean deleteData) {
    if (deleteData && address.isOwner()) {
      recovery.settleDrop(intent);
    }
  }
}
