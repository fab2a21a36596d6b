package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.server.CommitProtocol;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.server.CommitStateStore;
import io.hiveojai.store.server.ServerTable;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** One collection. It only hands each job to the class that does it. */
final class MongoTable extends ServerTable implements CommitStateStore {
  final MongoStore store;
  final String name;

  /** As it was when the table was opened. */
  final Catalog.Listing listing;

  /** Null if neither an entry nor a document shows it. */
  private final @Nullable IdType idType;

  MongoTable(
      MongoStore store,
      TablePath path,
      String name,
      Catalog.Listing listing,
      @Nullable IdType idType) {
    super(store, path);
    this.store = store;
    this.name = name;
    this.listing = listing;
    this.idType = idType;
  }

  <T> T call(String verb, IOFunction<MongoDatabase, T> job) throws IOException {
    return store.call(verb, path(), job);
  }

  MongoCollection<RawBsonDocument> in(MongoDatabase database) {
    return database.getCollection(name, RawBsonDocument.class);
  }

  Catalog catalog(MongoDatabase database) {
    return new Catalog(database, name);
  }

  Catalog.Listing listNow(MongoDatabase database) throws IOException {
    Catalog.Listing now = catalog(database).find();
    if (now == null || !now.uuid().equals(uuid())) {
      throw dropped();
    }
    return now;
  }

  /** Whether the server may take two different strings for equal, and orders them otherwise. */
  boolean isCollated() {
    return listing.has("collation");
  }

  Ids ids() {
    return new Ids(idType());
  }

  @Override
  public boolean hasOtherWriters() {
    return true;
  }

  @Override
  public UUID uuid() {
    return listing.uuid();
  }

  @Override
  public IdType idType() {
    return idType == null ? IdType.STRING : idType;
  }

  @Override
  public DocumentTable expecting(IdType ids) {
    return idType == null ? new MongoTable(store, path(), name, listing, ids) : this;
  }

  @Override
  public CommitState read() throws IOException {
    return call("read", database -> listNow(database).head());
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return new BsonReader(this, split, projection);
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

  @Override
  protected CommitProtocol protocol() {
    return new CommitProtocol(this, this, new BsonPublisher(this), store.conf);
  }

  @Override
  protected List<Split> divide(CommitState head, Filter filter, long splitBytes)
      throws IOException {
    return call("read", database -> new Division(this, in(database), filter).into(splitBytes));
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    return stageCopy(write);
  }

  @Override
  protected DocumentWriter stageCopy(WriteId write) throws IOException {
    return new PartWriter(this, write, Part.Kind.DOCUMENTS, null);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    return new PartWriter(this, write, Part.Kind.DOCUMENTS, editor);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    ScanLog scans = ScanLog.of(this);
    boolean hasRead = scans != null && !call("read", scans::pathsIn).isEmpty();
    return new PartWriter(this, write, Part.Kind.DELETIONS, hasRead ? ScanLog.NO_CHECK : null);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write, Editor check) throws IOException {
    return new PartWriter(this, write, Part.Kind.DELETIONS, check);
  }

  @Override
  public void recordScans(WriteId write, Configuration statement) {
    ScanLog.start(uuid(), write, statement);
  }

  @Override
  public DocumentWriter stageChecks(WriteId write, Editor check) throws IOException {
    return new PartWriter(this, write, Part.Kind.CHECKS, check);
  }

  /** What a commit that was cut short has staged is still needed. */
  @Override
  public void discard(WriteId write) throws IOException {
    protocol().awaitEndOf(write);
    call("write", database -> new Staging(database, uuid()).drop(write));
  }
}
