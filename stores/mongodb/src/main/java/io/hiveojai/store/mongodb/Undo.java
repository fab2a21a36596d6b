package io.hiveojai.store.mongodb;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.MergeOptions;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.server.Hold;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Copies of the documents that a commit will change, and the way back to them. */
final class Undo {
  private static final int RESTORED_AT_ONCE = 100;

  private final MongoTable table;
  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> target;
  private final MongoCollection<RawBsonDocument> copies;
  private final List<Part> parts;
  private final Hold hold;

  Undo(MongoTable table, MongoDatabase database, String copies, List<Part> parts, Hold hold) {
    this.table = table;
    this.database = database;
    this.copies = database.getCollection(copies, RawBsonDocument.class);
    this.parts = parts;
    this.hold = hold;
    target = table.in(database);
  }

  void save() throws IOException {
    table.listing.createAlike(database, copies.getNamespace().getCollectionName());
    // MongoDB's own keepExisting would take the keys for paths.
    MergeOptions keep =
        new MergeOptions()
            .whenMatched(MergeOptions.WhenMatched.PIPELINE)
            .whenMatchedPipeline(Collections.singletonList(Aggregates.replaceWith("$$ROOT")));
    Bson into = Aggregates.merge(copies.getNamespace().getCollectionName(), keep);
    forEachBatch(
        ids -> target.aggregate(Arrays.asList(Aggregates.match(ids), into)).toCollection());
  }

  /** Touches only the documents that differ from their copies. */
  void run() throws IOException {
    forEachBatch(ids -> delete(ids, (document, copy) -> copy == null));
    try {
      forEachBatch(this::restore);
    } catch (MongoBulkWriteException e) {
      if (!e.getWriteErrors().stream().allMatch(error -> Failures.isDuplicate(error.getCode()))) {
        throw e;
      }
      // One changed document holds the unique value that another had.
      forEachBatch(ids -> delete(ids, (document, copy) -> !Part.digestOf(document).equals(copy)));
      forEachBatch(this::restore);
    }
  }

  private void delete(Bson ids, BiPredicate<RawBsonDocument, @Nullable BsonValue> which)
      throws IOException {
    Map<byte[], BsonValue> saved = Part.digestsIn(copies.find(ids), table.ids());
    List<BsonValue> doomed = new ArrayList<>();
    for (RawBsonDocument document : target.find(ids)) {
      if (which.test(document, saved.get(table.ids().of(document)))) {
        doomed.add(document.get(FieldNames.ID));
      }
    }
    // Whoever took over may have dropped the copies.
    hold.reach(hold.step());
    target.deleteMany(Ids.among(doomed));
  }

  private void restore(Bson ids) throws IOException {
    Map<byte[], BsonValue> present = Part.digestsIn(target.find(ids), table.ids());
    List<WriteModel<RawBsonDocument>> batch = new ArrayList<>();
    for (RawBsonDocument copy : copies.find(ids)) {
      if (!Part.digestOf(copy).equals(present.get(table.ids().of(copy)))) {
        batch.add(Merging.replacementBy(copy));
      }
      if (batch.size() == RESTORED_AT_ONCE) {
        put(batch);
        batch.clear();
      }
    }
    if (!batch.isEmpty()) {
      put(batch);
    }
  }

  /** A copy may be older than the validator. Few users have the right to bypass that. */
  private void put(List<WriteModel<RawBsonDocument>> batch) throws IOException {
    hold.confirm();
    try {
      target.bulkWrite(batch);
    } catch (MongoBulkWriteException e) {
      if (e.getWriteErrors().stream().noneMatch(error -> error.getCode() == Failures.INVALID)) {
        throw e;
      }
      target.bulkWrite(batch, new BulkWriteOptions().bypassDocumentValidation(true));
    }
  }

  private interface Step {
    void run(Bson ids) throws IOException;
  }

  private void forEachBatch(Step step) throws IOException {
    for (Part part : parts) {
      part.documents.forEachBatch(database, batch -> step.run(Ids.among(Shelf.idsOf(batch))));
    }
  }
}
