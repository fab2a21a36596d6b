package io.hiveojai.benchmarks.tables;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.InsertManyOptions;
import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.sql.Hive;
import io.hiveojai.sql.stores.MongoServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.bson.Document;

/** A table on MongoDB through Hive, beside a program that uses the plain driver. */
public final class MongoTimes {
  private static final int BATCH = 10_000;

  private final Hive hive;
  private final Options options = Options.ofThisJvm();

  private MongoTimes(Hive hive) {
    this.hive = hive;
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new MongoTimes(hive).run());
  }

  private void run() throws IOException {
    TableQueries.configure(hive);
    TableQueries.warmUpHive(hive, options);
    try (MongoServer server = new MongoServer(hive.scratch().resolve("mongodb"));
        MongoClient client = MongoClients.create(server.uri())) {
      hive.run("SET ojai.store=" + server.uri() + "/db");
      Scoreboard board = new Scoreboard(hive, options, options.rows());
      List<LargeTable> tables =
          Stream.of(Format.ORC, Format.ON_SERVER)
              .map(format -> new LargeTable(hive, board, format, options))
              .toList();
      MongoDatabase database = client.getDatabase("db");
      MongoCollection<Document> loaded = database.getCollection(Format.ON_SERVER.table("loaded"));

      tables.forEach(LargeTable::load);
      copy(
          database.getCollection(Format.ON_SERVER.table("warm_up")),
          database.getCollection("warm_copy"));
      report("plain driver, insertMany", copy(loaded, database.getCollection("copy")));
      tables.forEach(LargeTable::scan);
      report("plain driver, find", Timing.warm(() -> readAll(loaded)).seconds());
      tables.forEach(LargeTable::find);
      for (String purpose : List.of("warm_up", "loaded")) {
        timeIndexedFilter(database, Format.ON_SERVER.table(purpose));
      }
    }
  }

  /** Only the inserts are timed, of documents that are ready in memory. */
  private static double copy(MongoCollection<Document> from, MongoCollection<Document> to) {
    long nanos = 0;
    try (MongoCursor<Document> all = from.find().cursor()) {
      while (all.hasNext()) {
        List<Document> batch = new ArrayList<>();
        while (all.hasNext() && batch.size() < BATCH) {
          batch.add(all.next());
        }
        long start = System.nanoTime();
        to.insertMany(batch, new InsertManyOptions().ordered(false));
        nanos += System.nanoTime() - start;
      }
    }
    return nanos / 1e9;
  }

  private static List<String> readAll(MongoCollection<Document> collection) {
    long fields = 0;
    for (Document document : collection.find()) {
      fields += document.size();
    }
    return List.of(Long.toString(fields));
  }

  private void timeIndexedFilter(MongoDatabase database, String table) {
    MongoCollection<Document> collection = database.getCollection(table);
    collection.createIndex(Indexes.ascending("orderkey"));
    String query =
        "SELECT * FROM "
            + table
            + " WHERE orderkey = "
            + Objects.requireNonNull(collection.find().first()).get("orderkey");
    report(
        "indexed filter, " + collection.estimatedDocumentCount(),
        Timing.warm(() -> hive.rows(query)).seconds());
  }

  private static void report(String work, double seconds) {
    System.out.println(String.format(Locale.ROOT, "| %-44s | %7.2f s |", work, seconds));
  }
}
