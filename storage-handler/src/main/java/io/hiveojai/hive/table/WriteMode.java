package io.hiveojai.hive.table;

/** What an INSERT does with the document that has a row's id. */
public enum WriteMode {
  REPLACE,
  MERGE,
  INSERT,
  DELETE
}
