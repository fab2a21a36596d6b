package io.hiveojai.hive.ddl;

import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.store.TableSummary;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Shows a table's summary in DESCRIBE FORMATTED.
 *
 * <p>Hive asks the handler for its StorageHandlerInfo under both FORMATTED and EXTENDED, but prints
 * the answer only under EXTENDED. Both go on to print the parameters of the table object that the
 * handler was given, so the summary goes there. That object is the statement's own copy, and is
 * never stored.
 */
public final class TableDescription {
  private static final String PREFIX = "store.";

  private TableDescription() {}

  /** A failure becomes a parameter, so that a table without its documents can be described. */
  public static void putInto(Table table, Configuration conf) {
    try {
      TableSummary.linesOf(TableAddress.of(table).open(conf))
          .forEach((label, text) -> table.putToParameters(PREFIX + label, text));
    } catch (IOException | DefinitionException e) {
      table.putToParameters(PREFIX + "error", String.valueOf(e.getMessage()));
    }
  }
}
