package io.hiveojai.store.mongodb.staging;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.InsertManyOptions;
import io.hiveojai.store.io.BackgroundTask;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Collects {@link StagedDocuments}. The server stores one batch while the caller makes the next.
 */
public final class StagedDocumentsWriter implements AutoCloseable {
  /** The setting with the size above which a part is staged in a collection. */
  private static final String INLINE_BYTES = "ojai.mongodb.inline.bytes";

  private static final long BATCH_BYTES = 4 << 20;

  private final CollectionTable table;
  private final String name;
  private List<RawBsonDocument> batch = new ArrayList<>();
  private long bytes;
  private @Nullable BackgroundTask<?> sending;

  public StagedDocumentsWriter(CollectionTable table, WriteId write) {
    this.table = table;
    name = StagingCollections.newName(table.uuid(), write);
  }

  public void add(RawBsonDocument document) throws IOException {
    batch.add(document);
    bytes += BsonDocuments.sizeOf(document);
    if (bytes > BATCH_BYTES) {
      send();
    }
  }

  StagedDocuments finish() throws IOException {
    return sending == null && bytes <= table.connector.conf.getLongBytes(INLINE_BYTES, 1 << 20)
        ? new StagedDocuments(batch, null)
        : finishOnServer();
  }

  public StagedDocuments finishOnServer() throws IOException {
    if (!batch.isEmpty()) {
      send();
    }
    close();
    return new StagedDocuments(Collections.emptyList(), sending == null ? null : name);
  }

  private void send() throws IOException {
    close();
    List<RawBsonDocument> full = batch;
    sending = new BackgroundTask<>("staging", () -> table.call("write", db -> insert(db, full)));
    batch = new ArrayList<>();
    bytes = 0;
  }

  private Object insert(MongoDatabase database, List<RawBsonDocument> documents) {
    MongoCollection<RawBsonDocument> collection =
        database.getCollection(name, RawBsonDocument.class);
    List<RawBsonDocument> repeated = insertAbsent(collection, documents);
    return repeated.isEmpty()
        ? repeated
        : collection.bulkWrite(
            repeated.stream().map(BsonDocuments::upsertOf).collect(Collectors.toList()));
  }

  /** Inserts the documents whose ids the collection lacks, and returns the others. */
  static List<RawBsonDocument> insertAbsent(
      MongoCollection<RawBsonDocument> collection, List<RawBsonDocument> documents) {
    try {
      collection.insertMany(documents, new InsertManyOptions().ordered(false));
      return Collections.emptyList();
    } catch (MongoBulkWriteException e) {
      if (e.getWriteConcernError() != null
          || !e.getWriteErrors().stream()
              .allMatch(error -> MongoErrors.isDuplicate(error.getCode()))) {
        throw e;
      }
      return e.getWriteErrors().stream()
          .map(error -> documents.get(error.getIndex()))
          .collect(Collectors.toList());
    }
  }

  /** Waits for the batch that is on its way. */
  @Override
  public void close() throws IOException {
    if (sending != null) {
      sending.await();
    }
  }
}
