package io.hiveojai.store.mongodb;

import com.mongodb.MongoServerException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.MergeOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Applies parts to a collection in bulk, on the server, whatever its documents hold. Doing so twice
 * changes nothing more.
 */
final class Merging {
  private static final int PROBED_IDS = 100;

  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> target;
  private final Fence fence;

  Merging(MongoDatabase database, String target, Fence fence) {
    this.database = database;
    this.target = database.getCollection(target, RawBsonDocument.class);
    this.fence = fence;
  }

  /** Only a part that is in a collection is fenced, so no other may go to a table's collection. */
  void apply(Part part) throws IOException {
    String staged = part.documents.collection;
    if (part.kind == Part.Kind.DELETIONS) {
      part.documents.forEachIdBatch(
          database, batch -> target.deleteMany(Ids.among(Ids.valuesIn(batch))));
    } else if (staged == null) {
      target.bulkWrite(
          part.documents.documents.stream()
              .map(BsonDocuments::upsertOf)
              .collect(Collectors.toList()));
    } else if (!insertsAll(staged)) {
      MergeOptions replace = new MergeOptions().whenMatched(MergeOptions.WhenMatched.REPLACE);
      merge(staged, part.kind == Part.Kind.DOCUMENTS ? replace : whenMatchedTake("$$new"));
    }
  }

  /** Unlike the named modes of $merge, a pipeline takes keys with dots or $ literally. */
  static MergeOptions whenMatchedTake(String variable) {
    return new MergeOptions()
        .whenMatched(MergeOptions.WhenMatched.PIPELINE)
        .whenMatchedPipeline(BsonDocuments.replaceWith(variable));
  }

  /**
   * Inserting is several times faster than replacing, so it is tried where the first ids are new.
   * It replaces no document, and may have inserted some when it returns false.
   */
  boolean insertsAll(String source) throws IOException {
    List<RawBsonDocument> first =
        database
            .getCollection(source, RawBsonDocument.class)
            .find()
            .projection(Ids.ALONE)
            .limit(PROBED_IDS)
            .into(new ArrayList<>());
    if (target.countDocuments(Ids.among(Ids.valuesIn(first))) > 0) {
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

  private void merge(String source, MergeOptions how) throws IOException {
    Bson into = Aggregates.merge(target.getNamespace().getCollectionName(), how);
    while (true) {
      Bson inTime = Aggregates.match(Filters.expr(Guard.require(fence.deadline())));
      try {
        database.getCollection(source).aggregate(Arrays.asList(inTime, into)).toCollection();
        return;
      } catch (MongoServerException e) {
        if (!Guard.stopped(e)) {
          throw e;
        }
        fence.renew();
      }
    }
  }
}
