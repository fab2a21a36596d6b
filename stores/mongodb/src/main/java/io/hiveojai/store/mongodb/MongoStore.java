package io.hiveojai.store.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.bson.BsonEncoder;
import io.hiveojai.store.mongodb.catalog.MongoCatalog;
import io.hiveojai.store.mongodb.connection.MongoAddress;
import io.hiveojai.store.mongodb.connection.MongoConnector;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.staging.StagingCollections;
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
  private static final int LONGEST_NAMESPACE = 235;

  private final MongoAddress address;
  private final MongoConnector connector;

  MongoStore(MongoAddress address, ConnectionPool<MongoClient> clients, Configuration conf) {
    this.address = address;
    connector = new MongoConnector(this, address, clients, conf);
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
    MongoIndexes.requireQueryable(
        options.indexes(), reason -> path.refusal("create", this, reason));
    String name = nameOf(path);
    if (!connector.call(
        "create", path, database -> new MongoCatalog(database, name).create(idType))) {
      return Optional.empty();
    }
    Optional<DocumentTable> table = open(path);
    if (table.isPresent() && !options.indexes().isEmpty()) {
      table.get().setIndexes(options.indexes());
    }
    return table;
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    String name = nameOf(path);
    return connector.call(
        "open",
        path,
        database -> {
          MongoCatalog.Listing found = new MongoCatalog(database, name).find();
          if (found == null) {
            return Optional.empty();
          }
          IdType ids = found.idType();
          if (ids == null) {
            ids = BsonIdKind.idTypeIn(database.getCollection(name, RawBsonDocument.class));
          }
          return Optional.of(new MongoTable(connector, path, name, found, ids));
        });
  }

  @Override
  public List<TablePath> list() throws IOException {
    try (ConnectionPool<MongoClient>.Loan client = connector.borrow()) {
      return connector.databaseOf(client).listCollectionNames().into(new ArrayList<>()).stream()
          .filter(MongoStore::isPath)
          .sorted()
          .map(name -> TablePath.parse("/" + name))
          .collect(Collectors.toList());
    } catch (MongoException e) {
      throw new IOException("Cannot list the tables in " + this + ": " + MongoErrors.reason(e));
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
    return name.startsWith(MongoCatalog.OWN_PREFIX)
        || name.startsWith("system.")
        || name.contains("$");
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    String name = nameOf(path);
    connector.call(
        "drop",
        path,
        database -> {
          new MongoCatalog(database, name).drop(uuid);
          return new StagingCollections(database, uuid).dropAll();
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
              + MongoCatalog.OWN_PREFIX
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
