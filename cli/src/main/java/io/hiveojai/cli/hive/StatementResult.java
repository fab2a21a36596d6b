package io.hiveojai.cli.hive;

import java.util.List;

/** The rows of one statement, readable once. */
public interface StatementResult {
  /** The column names. Hive makes them distinct, so a second "id" is "id_1". */
  List<String> columns();

  /** Fetches a bounded number of further rows; none means the end. */
  List<List<ResultCell>> nextRows() throws StatementException;
}
