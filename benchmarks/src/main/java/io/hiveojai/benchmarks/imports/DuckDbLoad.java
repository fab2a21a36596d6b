package io.hiveojai.benchmarks.imports;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A program that loads JSON lines into a DuckDB database file, sorted by id. */
public final class DuckDbLoad {
  static final String CHECK = "SELECT COUNT(*), SUM(repost_count) FROM ";

  private DuckDbLoad() {}

  /**
   * Takes the JSON file and the database file. Prints the answer to {@link #CHECK} as a row of the
   * harness.
   */
  public static void main(String[] args) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:" + args[1]);
        Statement statement = duckDb.createStatement()) {
      // The driver has the JSON extension built in, so nothing needs to be downloaded.
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute(
          "CREATE TABLE posts AS SELECT * FROM read_ndjson('%s') ORDER BY id"
              .formatted(args[0].replace("'", "''")));
      statement.execute("CHECKPOINT");
      try (ResultSet row = statement.executeQuery(CHECK + "posts")) {
        row.next();
        System.out.println(row.getString(1) + " | " + row.getString(2));
      }
    }
  }
}
