package io.hiveojai.sql;

/** The values of {@code hive.execution.engine}. */
public enum Engine {
  TEZ,
  MR
}
