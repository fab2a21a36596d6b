package io.hiveojai.store.mongodb;

import com.mongodb.MongoServerException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.MergeOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.server.Hold;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** Applies parts to a collection, on the server. Doing so twice changes nothing more. */
final class Merging {
  private static final int PROBED_IDS = 100;

  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> target;
  private final Hold hold;

  Merging(MongoDatabase database, String target, Hold hold) {
    this.database = database;
    this.target = database.getCollection(target, RawBsonDocument.class);
    this.hold = hold;
  }

  static WriteModel<RawBsonDocument> replacementBy(RawBsonDocument document) {
    Bson byId =
        new BsonDocument(FieldNames.ID, new BsonDocument("$eq", document.get(FieldNames.ID)));
    if (document.keySet().stream().noneMatch(key -> key.startsWith("$"))) {
      return new ReplaceOneModel<>(byId, document, new ReplaceOptions().upsert(true));
    }
    List<Bson> literally =
        Collections.singletonList(Aggregates.replaceWith(new BsonDocument("$literal", document)));
    return new UpdateOneModel<>(byId, literally, new UpdateOptions().upsert(true));
  }

  void apply(Part part) throws IOException {
    hold.confirm();
    String staged = part.documents.collection;
    if (part.kind == Part.Kind.DELETIONS) {
      delete(part.documents);
    } else if (staged == null) {
      target.bulkWrite(
          part.documents.documents.stream()
              .map(Merging::replacementBy)
              .collect(Collectors.toList()));
    } else if (!insertsAll(staged)) {
      hold.confirm();
      replaceFrom(staged, part.kind);
    }
  }

  private void delete(Shelf shelf) throws IOException {
    shelf.forEachBatch(
        database,
        batch -> {
          hold.confirm();
          target.deleteMany(Ids.among(Shelf.idsOf(batch)));
        });
  }

  private String name() {
    return target.getNamespace().getCollectionName();
  }

  private void replaceFrom(String source, Part.Kind kind) {
    merge(
        source,
        kind == Part.Kind.DOCUMENTS
            ? new MergeOptions().whenMatched(MergeOptions.WhenMatched.REPLACE)
            : new MergeOptions()
                .whenMatched(MergeOptions.WhenMatched.PIPELINE)
                .whenMatchedPipeline(Collections.singletonList(Aggregates.replaceWith("$$new"))));
  }

  /**
   * Inserting is several times faster than replacing, so it is tried where the first ids are new.
   */
  private boolean insertsAll(String source) {
    List<RawBsonDocument> first =
        database
            .getCollection(source, RawBsonDocument.class)
            .find()
            .projection(Projections.include(FieldNames.ID))
            .limit(PROBED_IDS)
            .into(new ArrayList<>());
    if (target.countDocuments(Ids.among(Shelf.idsOf(first))) > 0) {
      return false;
    }
    try {
      merge(source, new MergeOptions().whenMatched(MergeOptions.WhenMatched.FAIL));
      return true;
    } catch (MongoServerException e) {
      if (Failures.isDuplicate(e.getCode())) {
        return false;
      }
      throw e;
    }
  }

  private void merge(String source, MergeOptions how) {
    database
        .getCollection(source)
        .aggregate(Collections.singletonList(Aggregates.merge(name(), how)))
        .toCollection();
  }
}
