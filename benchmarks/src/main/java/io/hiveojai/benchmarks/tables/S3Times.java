package io.hiveojai.benchmarks.tables;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.cloud.Request;
import io.hiveojai.cloud.S3Proxy;
import io.hiveojai.cloud.S3Server;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A document table and an ORC table in one bucket of MinIO, behind a delay. */
public final class S3Times {
  private static final Duration DELAY = Duration.ofMillis(20);
  private static final int LOOK_UPS = 100;
  private static final int INSERTS = 200;

  private final Hive hive;
  private final Options options = Options.ofThisJvm();

  private S3Times(Hive hive) {
    this.hive = hive;
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new S3Times(hive).run());
  }

  private void run() throws IOException {
    TableQueries.configure(hive);
    TableQueries.warmUpHive(hive, options);
    try (S3Server server = new S3Server(hive.scratch().resolve("s3"))) {
      server.proxy().delay(DELAY);
      Configuration site = new Configuration(false);
      site.addResource(S3Server.SITE);
      site.forEach(entry -> hive.run("SET " + entry.getKey() + "=" + site.get(entry.getKey())));
      hive.run("SET ojai.store=" + S3Server.BUCKET + "/documents");

      Scoreboard board = new Scoreboard(hive, options, options.rows());
      List<LargeTable> tables =
          Stream.of(Format.ORC_ON_S3, Format.ON_SERVER)
              .map(format -> new LargeTable(hive, board, format, options))
              .toList();
      tables.forEach(LargeTable::load);
      tables.forEach(LargeTable::scan);
      tables.forEach(LargeTable::find);
      countRequests(server.proxy());
    }
  }

  private void countRequests(S3Proxy proxy) throws IOException {
    DataSet data = options.data();
    String table = Format.ON_SERVER.table("loaded");
    IntFunction<String> lookUp =
        n ->
            "SELECT * FROM %s WHERE id = '%s'"
                .formatted(table, data.idNear(options.rows() / LOOK_UPS * (n % LOOK_UPS)));
    report("look-up", LOOK_UPS, lookUp, proxy);
    report(
        "one-row INSERT",
        INSERTS,
        n ->
            "INSERT INTO %s (id) VALUES ('%s')"
                .formatted(table, data.idNear(options.rows() / INSERTS * n) + "x"),
        proxy);
    report("look-up after those", LOOK_UPS, lookUp, proxy);
  }

  private void report(String work, int times, IntFunction<String> statement, S3Proxy proxy)
      throws IOException {
    int[] requests = new int[times];
    long[] nanos = new long[times];
    for (int n = 0; n < times; n++) {
      String sql = statement.apply(n);
      long start = System.nanoTime();
      List<Request> made;
      try {
        made = proxy.requestsOf(() -> hive.rows(sql));
      } catch (Exception e) {
        throw new IOException(e);
      }
      nanos[n] = System.nanoTime() - start;
      requests[n] = made.size();
    }
    Arrays.sort(requests);
    Arrays.sort(nanos);
    System.out.printf(
        Locale.ROOT,
        "| %-20s | median %.2f s | requests: median %d, 95th percentile %d, most %d |%n",
        work,
        nanos[times / 2] / 1e9,
        requests[times / 2],
        requests[times * 95 / 100],
        requests[times - 1]);
  }
}
