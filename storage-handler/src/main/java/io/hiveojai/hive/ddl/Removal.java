package io.hiveojai.hive.ddl;

import io.hiveojai.hive.change.DdlSyntax;
import io.hiveojai.hive.recovery.Intent;
import io.hiveojai.hive.recovery.Recovery;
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
final class Removal {
  private final TableAddress address;
  private final Recovery recovery;
  private final Intent intent;

  Removal(Table table) throws DefinitionException, HiveException, IOException {
    Configuration query = Hive.get().getConf();
    address = new TableAddress(DocumentProperties.of(table));
    recovery = new Recovery(query);
    // Hive 3 and Hive 4 each have a property for this, and neither tells a hook about PURGE.
    boolean purge =
        Creation.isOn(table, "auto.purge")
            || Creation.isOn(table, "skip.trash")
            || DdlSyntax.dropsWithPurge(query);
    intent = Intent.toDrop(address, purge ? Intent.Kind.PURGE : Intent.Kind.DROP);
  }

  void prepare(boolean deleteData) {
    recovery.settle(address.store(), address.path(), null);
    if (deleteData && address.isOwner()) {
      recovery.beginDrop(intent);
    }
  }

  void commit() throws IOException {
    if (address.isOwner()) {
      recovery.finishDrop(intent);
    }
  }

  /** The table was dropped by a client that keeps the data. */
  void keepDocuments() {
    recovery.forget(intent);
    recovery.withdrawDrops(intent);
  }

  /** After a lost reply the client's next try finds no table, and calls no hook. */
  void rollBack(boolean deleteData) {
    if (deleteData && address.isOwner()) {
      recovery.settleDrop(intent);
    }
  }
}
