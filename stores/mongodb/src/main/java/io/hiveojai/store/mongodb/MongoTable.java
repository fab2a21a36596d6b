package io.hiveojai.store.mongodb;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.catalog.MongoCatalog;
import io.hiveojai.store.mongodb.commit.MongoCommitPublisher;
import io.hiveojai.store.mongodb.connection.MongoConnector;
import io.hiveojai.store.mongodb.read.MongoSplitPlanner;
import io.hiveojai.store.mongodb.read.MongoSplitReader;
import io.hiveojai.store.mongodb.staging.MongoPart;
import io.hiveojai.store.mongodb.staging.MongoPartWriter;
import io.hiveojai.store.mongodb.staging.ScanLog;
import io.hiveojai.store.mongodb.staging.StagingCollections;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.server.CommitProtocol;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** A collection as a document table. It hands each job to a planner, reader, writer or commit. */
final class MongoTable extends CollectionTable {
  private static final List<BsonDocument> STATISTICS =
      Collections.singletonList(BsonDocument.parse("{$collStats: {storageStats: {}}}"));

  MongoTable(
      MongoConnector connector,
      TablePath path,
      String name,
      MongoCatalog.Listing listing,
      @Nullable IdType idType) {
    super(connector, path, name, listing, idType);
  }

  @Override
  public boolean hasOtherWriters() {
    return true;
  }

  @Override
  public DocumentTable expecting(IdType ids) {
    return knownIdType == null ? new MongoTable(connector, path(), name, listing, ids) : this;
  }

  @Override
  public TableOptions options() throws IOException {
    return TableOptions.DEFAULT.withIndexes(
        call("read", database -> new MongoIndexes(this, database).paths()));
  }

  @Override
  public void setIndexes(List<List<String>> paths) throws IOException {
    call(
        "index",
        database -> {
          new MongoIndexes(this, database).replace(paths);
          return paths;
        });
  }

  /** Adds up the counters that each shard keeps. The bytes are those of uncompressed BSON. */
  @Override
  public TableSummary describe() throws IOException {
    return call(
        "describe",
        database -> {
          if (!listNow(database).isPlain()) {
            return TableSummary.Estimate.unknown();
          }
          long documents = 0;
          long bytes = 0;
          for (RawBsonDocument shard : in(database).aggregate(STATISTICS).into(new ArrayList<>())) {
            documents += shard.getDocument("storageStats").getNumber("count").longValue();
            bytes += shard.getDocument("storageStats").getNumber("size").longValue();
          }
          return TableSummary.Estimate.about(documents, bytes);
        });
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return new MongoSplitReader(this, split, projection);
  }

  @Override
  protected CommitProtocol protocol() {
    return new CommitProtocol(this, this, new MongoCommitPublisher(this), connector.conf);
  }

  @Override
  protected List<Split> divide(CommitState state, Filter filter, long splitBytes)
      throws IOException {
    return call(
        "read", database -> new MongoSplitPlanner(this, in(database), filter).plan(splitBytes));
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    return stageCopy(write);
  }

  @Override
  protected DocumentWriter stageCopy(WriteId write) throws IOException {
    return new MongoPartWriter(this, write, MongoPart.Kind.DOCUMENTS, null);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    return new MongoPartWriter(this, write, MongoPart.Kind.DOCUMENTS, editor);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    ScanLog scans = ScanLog.of(this);
    boolean hasRead = scans != null && !call("read", scans::pathsIn).isEmpty();
    return new MongoPartWriter(
        this, write, MongoPart.Kind.DELETIONS, hasRead ? ScanLog.NO_CHECK : null);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write, Editor check) throws IOException {
    return new MongoPartWriter(this, write, MongoPart.Kind.DELETIONS, check);
  }

  @Override
  public void recordScans(WriteId write, Configuration statement) {
    ScanLog.start(uuid(), write, statement);
  }

  @Override
  public DocumentWriter stageChecks(WriteId write, Editor check) throws IOException {
    return new MongoPartWriter(this, write, MongoPart.Kind.CHECKS, check);
  }

  /** Waits first, because an unfinished commit of this write still needs what was staged. */
  @Override
  public void discard(WriteId write) throws IOException {
    protocol().awaitEndOf(write);
    call("write", database -> new StagingCollections(database, uuid()).drop(write));
  }
}
