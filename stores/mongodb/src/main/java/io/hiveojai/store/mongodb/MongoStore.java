package io.hiveojai.store.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.server.ConnectionPool;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.bson.RawBsonDocument;

/** Creates, finds and drops the collections of one database. */
final class MongoStore implements LimitedStore {
  /** The start of the names of our own collections. */
  static final String OWN = "hive_ojai.";

  private static final int LONGEST_NAMESPACE = 235;

  final Configuration conf;
  private final Address address;
  private final ConnectionPool<MongoClient> clients;

  MongoStore(Address address, ConnectionPool<MongoClient> clients, Configuration conf) {
    this.address = address;
    this.clients = clients;
    this.conf = conf;
  }

  ConnectionPool<MongoClient>.Loan borrow() throws IOException {
    return clients.borrow(address.key(), () -> MongoClients.create(address.settings()));
  }

  /** With the URI's read preference, which only the scans of a read-only query follow. */
  MongoDatabase databaseOf(ConnectionPool<MongoClient>.Loan client) {
    return client.get().getDatabase(address.database());
  }

  /** Shows every write so far, whatever the URI prefers. */
  static MongoDatabase latestOf(MongoDatabase database) {
    return database.withReadPreference(ReadPreference.primary()).withReadConcern(ReadConcern.LOCAL);
  }

  <T> T call(String verb, TablePath path, IOFunction<MongoDatabase, T> job) throws IOException {
    ConnectionPool<MongoClient>.Loan loan;
    try {
      loan = borrow();
    } catch (IOException e) {
      throw path.refusal(verb, this, String.valueOf(e.getMessage()));
    }
    try (ConnectionPool<MongoClient>.Loan client = loan) {
      return job.apply(latestOf(databaseOf(client)));
    } catch (MongoException e) {
      throw failure(verb, path, e);
    }
  }

  /** Without a cause, as Hive's clients show only the innermost. */
  IOException failure(String verb, TablePath path, MongoException cause) {
    IOException failure = path.refusal(verb, this, Failures.reason(cause));
    failure.addSuppressed(cause);
    return failure;
  }

  @Override
  public String uri() {
    return address.toString();
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    options.refuseFileOptions(path, this);
    options.refuseSplits(path, this);
    String name = nameOf(path);
    return call("create", path, database -> new Catalog(database, name).create(idType))
        ? open(path)
        : Optional.empty();
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    String name = nameOf(path);
    return call(
        "open",
        path,
        database -> {
          Catalog.Listing found = new Catalog(database, name).find();
          if (found == null) {
            return Optional.empty();
          }
          IdType ids = found.idType();
          return Optional.of(
              new MongoTable(
                  this,
                  path,
                  name,
                  found,
                  ids == null
                      ? IdKind.idTypeIn(database.getCollection(name, RawBsonDocument.class))
                      : ids));
        });
  }

  @Override
  public List<TablePath> list() throws IOException {
    try (ConnectionPool<MongoClient>.Loan client = borrow()) {
      return databaseOf(client).listCollectionNames().into(new ArrayList<>()).stream()
          .filter(MongoStore::isPath)
          .sorted()
          .map(name -> TablePath.parse("/" + name))
          .collect(Collectors.toList());
    } catch (MongoException e) {
      throw new IOException("Cannot list the tables in " + this + ": " + Failures.reason(e));
    }
  }

  private static boolean isPath(String name) {
    try {
      return !isReserved(name) && TablePath.parse("/" + name).toString().equals("/" + name);
    } catch (IllegalArgumentException notAPath) {
      return false;
    }
  }

  private static boolean isReserved(String name) {
    return name.startsWith(OWN) || name.startsWith("system.") || name.contains("$");
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    String name = nameOf(path);
    call(
        "drop",
        path,
        database -> {
          new Catalog(database, name).drop(uuid);
          return new Staging(database, uuid).dropAll();
        });
  }

  @Override
  public URI uriOf(TablePath path) throws IOException {
    try {
      return new URI(
          "mongodb", FieldNames.fold(address.hosts()), "/" + address.database() + path, null, null);
    } catch (URISyntaxException e) {
      throw path.refusal("name", this, e.getReason());
    }
  }

  @Override
  public DocumentCheck newDocumentCheck() {
    BsonEncoder bson = new BsonEncoder();
    return (idType, id, fields) -> {
      try {
        BsonEncoder.requireFits(
            bson.encode(id.toArray(), null, fields.array(), fields.length(), BsonEncoder.NESTING));
        return null;
      } catch (BsonEncoder.Unstorable e) {
        return e.clause();
      }
    };
  }

  @Override
  public void prepare(JobConf job) {
    address.addPassword(job);
  }

  private String nameOf(TablePath path) throws IOException {
    String name = path.toString().substring(1);
    if (isReserved(name)) {
      throw path.refusal(
          "name",
          this,
          "a collection's name holds no $, and starts with neither system. nor "
              + OWN
              + " Choose another path.");
    }
    if ((address.database() + "." + name).getBytes(UTF_8).length > LONGEST_NAMESPACE) {
      throw path.refusal(
          "name",
          this,
          "with the database's, its name has more than "
              + LONGEST_NAMESPACE
              + " bytes. Choose a shorter path.");
    }
    return name;
  }

  @Override
  public String toString() {
    return uri().replaceFirst("(?s)\\?.*", "");
  }
}
