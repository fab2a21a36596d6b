package io.hiveojai.store.mongodb.catalog;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.connection.MongoConnector;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.server.CommitStateStore;
import io.hiveojai.store.server.ServerTable;
import java.io.IOException;
import java.util.UUID;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table that its readers, writers and commits use: its collection, identity and
 * commit state. The subclass creates those readers and writers, so they do not depend on it.
 */
public abstract class CollectionTable extends ServerTable implements CommitStateStore {
  public final MongoConnector connector;
  public final String name;

  /** The collection as it was when the table was opened. */
  public final MongoCatalog.Listing listing;

  /** Null if the catalog does not record it and the collection is empty. */
  protected final @Nullable IdType knownIdType;

  protected CollectionTable(
      MongoConnector connector,
      TablePath path,
      String name,
      MongoCatalog.Listing listing,
      @Nullable IdType idType) {
    super(connector.store, path);
    this.connector = connector;
    this.name = name;
    this.listing = listing;
    knownIdType = idType;
  }

  public <T> T call(String verb, IOFunction<MongoDatabase, T> job) throws IOException {
    return connector.call(verb, path(), job);
  }

  public MongoCollection<RawBsonDocument> in(MongoDatabase database) {
    return database.getCollection(name, RawBsonDocument.class);
  }

  public MongoCatalog catalog(MongoDatabase database) {
    return new MongoCatalog(database, name);
  }

  /** Reads the collection's listing again, and fails if the table has been dropped. */
  public MongoCatalog.Listing listNow(MongoDatabase database) throws IOException {
    MongoCatalog.Listing now = catalog(database).find();
    if (now == null || !now.uuid().equals(uuid())) {
      throw dropped();
    }
    return now;
  }

  /** With a collation, the server may treat different strings as equal, and sorts otherwise. */
  public boolean isCollated() {
    return listing.has("collation");
  }

  public BsonIds ids() {
    return new BsonIds(idType());
  }

  @Override
  public UUID uuid() {
    return listing.uuid();
  }

  @Override
  public IdType idType() {
    return knownIdType == null ? IdType.STRING : knownIdType;
  }

  @Override
  public CommitState read() throws IOException {
    return call("read", database -> listNow(database).commitState());
  }

  @Override
  public boolean swap(CommitState expected, CommitState next, byte @Nullable [] intent)
      throws IOException {
    return call("write", database -> catalog(database).swap(uuid(), expected, next, intent));
  }

  @Override
  public byte[] readIntent() throws IOException {
    return call("read", database -> catalog(database).intent());
  }

  @Override
  protected CommitStateStore stateStore() {
    return this;
  }
}
