package io.hiveojai.mapping.table;

import org.apache.hadoop.hive.serde2.SerDeException;

/** A table's columns or properties are not valid. */
public final class DefinitionException extends SerDeException {
  private static final long serialVersionUID = 1;

  DefinitionException(String table, String reason) {
    super("Cannot use the definition of table " + table + ": " + reason);
  }
}
