package io.hiveojai.benchmarks.tables;

/** What is measured. The baseline is the same work on ORC, unless the label names another. */
public enum Work {
  LOAD("INSERT … SELECT"),
  ALL_COLUMNS("aggregate of all columns"),
  TWO_COLUMNS("aggregate of 2 columns"),
  ONE_ID("one id"),
  ID_LIST("100 ids"),
  ID_RANGE("1% id range"),
  UPSERTS("50 upserts of 1%"),
  ALL_COLUMNS_UPSERTED("all columns after upserts"),
  TWO_COLUMNS_UPSERTED("2 columns after upserts"),
  TEN_ROWS("SELECT of ten rows"),
  TEN_ROWS_AGGREGATE("aggregate of ten rows"),
  ONE_ROW_INSERT("one-row INSERT"),
  UPDATE_BY_ID("UPDATE by id"),
  DELETE_BY_ID("DELETE by id"),
  SMALL_MERGE("MERGE of 1%"),
  LARGE_MERGE("MERGE of 10%"),
  IMPORT("import"),
  SIZE_BESIDE_GZIP("size, beside gzip of the JSON", "MB"),
  SIZE_BESIDE_ORC("size", "MB"),
  TOP_LEVEL_FIELD("one top-level field"),
  MIXED_NUMBERS("mixed numbers"),
  STRUCT_MEMBERS("members of small structs"),
  PAYLOAD_MEMBERS("members of the payload"),
  ALL_PATHS("aggregate of all paths"),
  RARE_VALUE("rare nested value"),
  INDEX_BUILD("building the index"),
  INDEXED_SIZE("size with the index, beside gzip", "MB"),
  INDEXED_RARE_VALUE("rare nested value, with the index"),
  IMPORT_BESIDE_DUCKDB("import, beside DuckDB"),
  IMPORT_PER_KEY("import of 20,000 keys, beside 2,000", "µs/key"),
  EXPORT_PER_KEY("export of 20,000 keys, beside 2,000", "µs/key"),
  SELECT_PER_KEY("SELECT of 20,000 keys, beside 2,000", "µs/key");

  public final String label;
  public final String unit;

  Work(String label) {
    this(label, "s");
  }

  Work(String label, String unit) {
    this.label = label;
    this.unit = unit;
  }
}
