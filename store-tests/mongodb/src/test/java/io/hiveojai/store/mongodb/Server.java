package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.sql.stores.MongoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** One mongod, started on first use. */
final class Server {
  static final Server STANDALONE = new Server(false);
  static final Server REPLICA_SET = new Server(true);

  private static final AtomicInteger DATABASES = new AtomicInteger();

  private final boolean replicated;
  private @Nullable MongoServer process;
  private @Nullable MongoClient client;

  private Server(boolean replicated) {
    this.replicated = replicated;
  }

  static Path newFolder() throws IOException {
    return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "mongod");
  }

  synchronized MongoClient client() throws IOException {
    if (client == null) {
      process =
          new MongoServer(
              newFolder(),
              "--setParameter=enableTestCommands=1",
              replicated ? "--replSet=rs" : "--quiet");
      if (replicated) {
        try (MongoClient direct = MongoClients.create(process.uri() + "/?directConnection=true")) {
          direct.getDatabase("admin").runCommand(new Document("replSetInitiate", new Document()));
        }
      }
      client = MongoClients.create(process.uri() + (replicated ? "/?replicaSet=rs" : ""));
      client.listDatabaseNames().first();
    }
    return client;
  }

  MongoDatabase newDatabase() throws IOException {
    return client().getDatabase("db" + DATABASES.incrementAndGet());
  }

  String uriOf(MongoDatabase database) {
    return process.uri() + "/" + database.getName() + (replicated ? "?replicaSet=rs" : "");
  }
}
