package io.hiveojai.benchmarks;

import io.hiveojai.sql.Hive;
import java.util.List;
import java.util.stream.Collectors;

/** Loads and queries a document table, and a native ORC table of the same rows. */
public final class TableQueries {
  private static final int THOUSANDS = Integer.getInteger("thousands", 2000);
  private static final String COLUMNS =
      "(id STRING, customer BIGINT, qty INT, price DECIMAL(12,2), weight DOUBLE, paid BOOLEAN,"
          + " placed DATE, seen TIMESTAMP, region STRING, note STRING)";
  private static final String ROWS =
      """
      SELECT substr(md5(CAST(n AS STRING)), 1, 16), CAST(rand(1) * 1e6 AS BIGINT),
        CAST(rand(2) * 50 AS INT), rand(3) * 1e4, rand(4) * 100, rand(5) < 0.7,
        date_add(DATE '2020-01-01', CAST(rand(6) * 2000 AS INT)),
        from_unixtime(1600000000 + CAST(rand(7) * 1e8 AS BIGINT)),
        concat('region-', CAST(rand(8) * 20 AS INT)), sha1(CAST(n AS STRING))
      FROM (SELECT high * 1000 + low AS n FROM (SELECT 1) one
        LATERAL VIEW posexplode(split(space(%d), ' ')) h AS high, a
        LATERAL VIEW posexplode(split(space(999), ' ')) l AS low, b) numbers
      """;

  private final Hive hive;

  private TableQueries(Hive hive) {
    this.hive = hive;
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new TableQueries(hive).run());
  }

  private void run() {
    hive.run(
        "SET hive.query.results.cache.enabled=false",
        "SET hive.stats.column.autogather=false",
        "CREATE TABLE source " + COLUMNS + " STORED AS ORC",
        "INSERT INTO source " + ROWS.formatted(THOUSANDS - 1),
        "CREATE TABLE native " + COLUMNS + " STORED AS ORC",
        "CREATE TABLE ours "
            + COLUMNS
            + " STORED BY 'io.hiveojai.DocumentStorageHandler'"
            + " TBLPROPERTIES ('ojai.table.name'='/ours', 'ojai.column.id'='id')",
        // Writing the source has warmed up ORC's writer.
        "INSERT INTO ours SELECT * FROM source WHERE qty < 5");
    List<String> ids = hive.rows("SELECT id FROM source WHERE customer < 10000 LIMIT 100");

    print("INSERT … SELECT", load("ours"), load("native"));
    compare(
        "aggregate of all columns",
        "SELECT region, MAX(id), SUM(customer), SUM(qty), SUM(price), MAX(weight), COUNT(paid),"
            + " MIN(placed), MAX(seen), MAX(note) FROM %s GROUP BY region");
    compare("aggregate of 2 columns", "SELECT region, SUM(qty) FROM %s GROUP BY region");
    compare("one id", "SELECT * FROM %s WHERE id = '" + ids.get(0) + "'");
    compare(
        "100 ids",
        "SELECT * FROM %s WHERE id IN "
            + ids.stream().collect(Collectors.joining("','", "('", "')")));
    compare("1% of the ids", "SELECT SUM(qty) FROM %s WHERE id >= '800' AND id < '829'");
  }

  private double load(String table) {
    return Timing.seconds(
        () -> hive.run("INSERT OVERWRITE TABLE " + table + " SELECT * FROM source"));
  }

  private void compare(String work, String query) {
    Timing ours = Timing.of(hive, query.formatted("ours"), 3);
    Timing orc = Timing.of(hive, query.formatted("native"), 3).agreeingWith(ours);
    print(work, ours.seconds(), orc.seconds());
  }

  private static void print(String work, double ours, double orc) {
    System.out.printf("| %s | %.2f s | %.2f s | %.1f |%n", work, ours, orc, ours / orc);
  }
}
