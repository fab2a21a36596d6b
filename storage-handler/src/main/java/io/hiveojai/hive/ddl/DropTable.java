package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Metastore;
import io.hiveojai.compat.StatementText;
import io.hiveojai.hive.recovery.DdlIntent;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.mapping.table.DefinitionException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * One DROP TABLE. Hive passes deleteData=true for EXTERNAL tables too, so ownership decides whether
 * the documents are deleted. DROP DATABASE makes a new hook for each call, so this keeps no state.
 */
public final class DropTable {
  private final TableAddress address;
  private final DdlRecovery recovery;
  private final DdlIntent intent;

  public DropTable(Table table) throws DefinitionException, HiveException, IOException {
    Configuration query = CurrentQuery.settings();
    address = TableAddress.of(table);
    recovery = new DdlRecovery(query);
    // Hive 3 calls the property auto.purge, and Hive 4 skip.trash.
    boolean purge =
        Metastore.isOn(table, "auto.purge")
            || Metastore.isOn(table, "skip.trash")
            || StatementText.dropsWithPurge(query);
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

  /**
   * The metastore may have dropped the table and only its reply been lost. The client's next try
   * then finds no table and calls no hook, so the DROP is settled here.
   */
  public void rollBack(boolean deleteData) {
    if (deleteData && address.isOwner()) {
      recovery.settleDrop(intent);
    }
  }
}
