package io.hiveojai.benchmarks;

import io.hiveojai.benchmarks.tables.TableQueries;
import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** An aggregate through Hive over JSON lines of several shapes, with each SerDe. */
public final class JsonQueries {
  private static final String FLAT_QUERY =
      "SELECT region, COUNT(*), SUM(qty), MAX(price), MIN(placed) FROM t WHERE paid GROUP BY"
          + " region";
  private static final String SHUFFLED_QUERY =
      "SELECT host, COUNT(*), SUM(change), MAX(latency), MIN(seen) FROM t WHERE retried GROUP BY"
          + " host";
  private static final String POST_COLUMNS =
      """
      (id string, `text` string, lang string, repost_count int, like_count int,
      author struct<id:int,name:string,handle:string,description:string,time_zone:string,
        followers_count:int,friends_count:int,is_verified:boolean>,
      entities struct<hashtags:array<struct<indices:array<int>,`text`:string>>>)
      """;
  private static final String POST_QUERY =
      "SELECT lang, author.time_zone, SUM(repost_count), MAX(author.followers_count) FROM t"
          + " GROUP BY lang, author.time_zone";
  private static final String JSON_FILES =
      "STORED AS INPUTFORMAT 'io.hiveojai.json.JsonInputFormat'"
          + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'";

  private final Hive hive;

  private JsonQueries(Hive hive) {
    this.hive = hive;
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new JsonQueries(hive).run());
  }

  private void run() throws IOException {
    TableQueries.configure(hive);
    Path file = hive.scratch().resolve("rows.json");
    List<String> parts = List.of(System.getProperty("json.parts").split(" ", -1));
    if (parts.contains("flat")) {
      FlatFiles.writeJson(file, Long.MAX_VALUE);
      compare("flat", FlatFiles.columns(RowShape.FLAT), FLAT_QUERY);
    }
    if (parts.contains("shuffled")) {
      FlatFiles.writeJson(file, RowShape.SHUFFLED, Long.MAX_VALUE);
      compare("shuffled", FlatFiles.columns(RowShape.SHUFFLED), SHUFFLED_QUERY);
    }
    if (parts.contains("posts")) {
      try (Stream<Path> posts = Files.list(Path.of(System.getProperty("tables.source")))) {
        Files.copy(posts.findAny().orElseThrow(), file, StandardCopyOption.REPLACE_EXISTING);
      }
      compare("posts", POST_COLUMNS, POST_QUERY);
    }
  }

  private void compare(String rows, String columns, String query) {
    Timing ours = time(columns, JsonSerDes.OURS, JSON_FILES, query);
    Timing lines = time(columns, JsonSerDes.OURS, "", query).agreeingWith(ours);
    System.out.printf("| %s | ours, JsonInputFormat | %.2f s |%n", rows, ours.seconds());
    System.out.printf("| %s | ours, TEXTFILE | %.2f s |%n", rows, lines.seconds());
    for (JsonSerDes peer : JsonSerDes.peers()) {
      double seconds = time(columns, peer, "", query).agreeingWith(ours).seconds();
      System.out.printf(
          "| %s | %s | %.2f s | %.1f | %.1f |%n",
          rows, peer, seconds, seconds / ours.seconds(), seconds / lines.seconds());
    }
  }

  private Timing time(String columns, JsonSerDes serde, String format, String query) {
    hive.run(
        "DROP TABLE IF EXISTS t",
        "CREATE EXTERNAL TABLE t %s ROW FORMAT SERDE '%s' %s LOCATION '%s'"
            .formatted(columns, serde.className, format, hive.scratch().toUri()));
    return Timing.warm(() -> hive.rows(query));
  }
}
