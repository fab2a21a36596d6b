package io.hiveojai.store;

import java.util.UUID;

/** One version of one table. */
public final class TableVersion {
  public final UUID table;
  public final long version;

  public TableVersion(UUID table, long version) {
    this.table = table;
    this.version = version;
  }
}
