package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.sql.stores.MongoServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** A MongoDB deployment on loopback, started on first use. */
final class Server {
  static final Server STANDALONE = new Server(Topology.STANDALONE);
  static final Server REPLICA_SET = new Server(Topology.REPLICA_SET);

  /** A router, a configuration server and the shards {@code s1} and {@code s2}. */
  static final Server SHARDED = new Server(Topology.SHARDED);

  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static final String FAIL_POINTS = "--setParameter=enableTestCommands=1";

  /** Whoever takes over from a paused committer may have to wait for its transaction to expire. */
  private static final String SHORT_TRANSACTIONS =
      "--setParameter=transactionLifetimeLimitSeconds=10";

  private enum Topology {
    STANDALONE,
    REPLICA_SET,
    SHARDED
  }

  private final Topology topology;

  /** Keeps the members reachable: a server ends when the garbage collector closes its pipe. */
  private final List<MongoServer> members = new ArrayList<>();

  private @Nullable MongoServer process;
  private @Nullable MongoClient client;

  private Server(Topology topology) {
    this.topology = topology;
  }

  static Path newFolder() throws IOException {
    return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "mongod");
  }

  synchronized MongoClient client() throws IOException {
    if (client == null) {
      process =
          switch (topology) {
            case STANDALONE -> new MongoServer(newFolder(), FAIL_POINTS, "--quiet");
            case REPLICA_SET -> replicaSet("rs", "--quiet");
            case SHARDED ->
                MongoServer.router(
                    newFolder(), FAIL_POINTS, "--configdb=" + member("config", "--configsvr"));
          };
      client = MongoClients.create(process.uri() + "/" + options());
      client.listDatabaseNames().first();
      for (String shard : topology == Topology.SHARDED ? List.of("s1", "s2") : List.<String>of()) {
        admin(new Document("addShard", member(shard, "--shardsvr")));
      }
    }
    return client;
  }

  private String member(String name, String role) throws IOException {
    return name + "/127.0.0.1:" + replicaSet(name, role).port();
  }

  private MongoServer replicaSet(String name, String role) throws IOException {
    MongoServer server =
        new MongoServer(newFolder(), FAIL_POINTS, SHORT_TRANSACTIONS, "--replSet=" + name, role);
    members.add(server);
    try (MongoClient direct = MongoClients.create(server.uri() + "/?directConnection=true")) {
      direct.getDatabase("admin").runCommand(new Document("replSetInitiate", new Document()));
    }
    return server;
  }

  void admin(Document command) throws IOException {
    client().getDatabase("admin").runCommand(command);
  }

  MongoDatabase newDatabase() throws IOException {
    return client().getDatabase("db" + DATABASES.incrementAndGet());
  }

  int port() {
    return process.port();
  }

  String uriOf(MongoDatabase database) {
    return process.uri() + "/" + database.getName() + options();
  }

  private String options() {
    return topology == Topology.REPLICA_SET ? "?replicaSet=rs" : "";
  }
}
