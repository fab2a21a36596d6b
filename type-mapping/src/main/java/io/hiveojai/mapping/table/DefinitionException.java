package io.hiveojai.mapping.table;

import org.apache.hadoop.hive.serde2.SerDeException;

/** A table's columns or properties are not valid. */
public final class DefinitionException extends SerDeException {
  private static final long serialVersionUID = 1;

  private DefinitionException(String message) {
    super(message);
  }

  static DefinitionException invalid(String table, String reason) {
    return new DefinitionException("Cannot use the definition of table " + table + ": " + reason);
  }

  public static DefinitionException unwritable(String table, String reason) {
    return new DefinitionException("Cannot write table " + table + ": " + reason);
  }
}
