package io.hiveojai.benchmarks.tables;

import static java.util.stream.Collectors.joining;

import io.hiveojai.cloud.S3Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A kind of table that is timed, and its DDL. */
public enum Format {
  ORC("ORC"),
  ORC_ON_S3("ORC on S3"),
  ACID("ACID ORC"),
  OURS("hive-ojai"),

  /** In the store that the session's {@code ojai.store} names. */
  ON_SERVER("ours, on server"),
  PAIMON("Paimon connector"),
  HBASE("HBase handler");

  /** Each table of {@link #OURS} has a store to itself, and this path in it. */
  public static final String PATH_IN_STORE = "/rows";

  public final String label;

  Format(String label) {
    this.label = label;
  }

  /** Whether the other formats' times are given as multiples of this one's. */
  public boolean isBaseline() {
    return this == ORC || this == ORC_ON_S3 || this == ACID;
  }

  public String table(String purpose) {
    return name().toLowerCase(Locale.ROOT) + "_" + purpose;
  }

  String create(String table, Columns columns, Path folder) {
    return switch (this) {
      case ORC -> attach(table, columns, folder);
      case ORC_ON_S3 ->
          "CREATE EXTERNAL TABLE %s %s STORED AS ORC LOCATION '%s/%s'"
              .formatted(table, columns.ddl(), S3Server.BUCKET, table);
      // Hive keeps a transactional table in its warehouse.
      case ACID ->
          "CREATE TABLE "
              + table
              + columns.ddl()
              + " STORED AS ORC TBLPROPERTIES ('transactional'='true')";
      case OURS -> "CREATE TABLE " + table + columns.ddl() + documentsIn(folder);
      case ON_SERVER -> "CREATE TABLE " + table + columns.ddl() + documentsAt("/" + table);
      // The connector cannot write to dynamic buckets, which are Paimon's default.
      case PAIMON ->
          """
          CREATE TABLE %s %s STORED BY 'org.apache.paimon.hive.PaimonStorageHandler'
          LOCATION '%s' TBLPROPERTIES ('primary-key'='id', 'bucket'='1')
          """
              .formatted(table, columns.ddl(), folder.toUri());
      case HBASE ->
          """
          CREATE TABLE %s %s STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
          WITH SERDEPROPERTIES ('hbase.columns.mapping'=':key,%s')
          """
              .formatted(table, columns.ddl(), cells(columns.types()));
    };
  }

  /** Declares a table over rows that are already there. */
  public String attach(String table, Columns columns, Path folder) {
    String start = "CREATE EXTERNAL TABLE " + table + columns.ddl();
    return switch (this) {
      case ORC -> start + " STORED AS ORC LOCATION '" + folder.toUri() + "'";
      case OURS -> start + documentsIn(folder);
      case ORC_ON_S3, ACID, ON_SERVER, PAIMON, HBASE ->
          throw new IllegalStateException("Cannot time a peer without the part 'load'.");
    };
  }

  static String documentsAt(String path) {
    return " STORED BY 'io.hiveojai.DocumentStorageHandler' TBLPROPERTIES ('ojai.table.name'='"
        + path
        + "', 'ojai.column.id'='id')";
  }

  private static String documentsIn(Path store) {
    return " STORED BY 'io.hiveojai.DocumentStorageHandler' TBLPROPERTIES ('ojai.store'='"
        + store.toUri()
        + "', 'ojai.table.name'='"
        + PATH_IN_STORE
        + "', 'ojai.column.id'='id')";
  }

  /** The handler's most compact mapping: names of one letter, and integers in binary. */
  static String cells(List<String> types) {
    return IntStream.range(1, types.size())
        .mapToObj(i -> "d:" + (char) ('a' + i) + (types.get(i).endsWith("int") ? "#b" : ""))
        .collect(joining(","));
  }
}
