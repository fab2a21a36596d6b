package io.hiveojai.cli.hive;

import java.io.IOException;
import java.util.List;

/** The rows of one statement, readable once. */
public interface Result {
  /** Hive makes them distinct: a second "id" is "id_1". */
  List<String> columns();

  /** Fetches a bounded number of further rows; none means the end. */
  List<List<Cell>> nextRows() throws StatementException;

  /** Reads a result while its statement is still open. */
  @FunctionalInterface
  interface Reader {
    void read(Result result) throws IOException, StatementException;
  }
}
