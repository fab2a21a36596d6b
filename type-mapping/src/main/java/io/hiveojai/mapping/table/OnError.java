package io.hiveojai.mapping.table;

/** What a query does with a value that its column cannot hold. */
public enum OnError {
  /** The query fails. */
  FAIL,

  /** That value alone reads as NULL, and is counted. */
  NULL,

  /** The record is left out, and counted. Only a reader of JSON files can do that. */
  SKIP;

  public static final Property<OnError> PROPERTY = Property.choice("ojai.on.error", FAIL);
}
