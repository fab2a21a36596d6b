package io.hiveojai.store.mongodb.commit;

import com.mongodb.MongoServerException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.MergeOptions;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.MongoPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Applies a part to a collection in bulk, mostly with $merge on the server, whatever the stored
 * documents hold. Applying a part twice has the same result as applying it once.
 */
final class BulkMerge {
  private static final int PROBED_IDS = 100;

  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> target;
  private final WriteFence fence;

  BulkMerge(MongoDatabase database, String target, WriteFence fence) {
    this.database = database;
    this.target = database.getCollection(target, RawBsonDocument.class);
    this.fence = fence;
  }

  /**
   * Only the $merge of a staging collection is fenced. So deletions and inline documents may be
   * applied only to another staging collection, never to the table's own.
   */
  void apply(MongoPart part) throws IOException {
    String staged = part.documents.collection;
    if (part.kind == MongoPart.Kind.DELETIONS) {
      part.documents.forEachIdBatch(
          database, batch -> target.deleteMany(BsonIds.among(BsonIds.valuesIn(batch))));
    } else if (staged == null) {
      target.bulkWrite(
          part.documents.inline.stream().map(BsonDocuments::upsertOf).collect(Collectors.toList()));
    } else if (!insertsAll(staged)) {
      MergeOptions replace = new MergeOptions().whenMatched(MergeOptions.WhenMatched.REPLACE);
      merge(staged, part.kind == MongoPart.Kind.DOCUMENTS ? replace : whenMatchedTake("$$new"));
    }
  }

  /** Merges by a pipeline that keeps one side whole, even if it has keys with dots or $. */
  static MergeOptions whenMatchedTake(String variable) {
    return new MergeOptions()
        .whenMatched(MergeOptions.WhenMatched.PIPELINE)
        .whenMatchedPipeline(BsonDocuments.replaceWith(variable));
  }

  /**
   * Tries to insert all documents if the first ids are new, as that is several times faster than
   * replacing. It replaces none, and may have inserted some when it returns false.
   */
  boolean insertsAll(String source) throws IOException {
    List<RawBsonDocument> first =
        database
            .getCollection(source, RawBsonDocument.class)
            .find()
            .projection(BsonIds.ID_ONLY)
            .limit(PROBED_IDS)
            .into(new ArrayList<>());
    if (target.countDocuments(BsonIds.among(BsonIds.valuesIn(first))) > 0) {
      return false;
    }
    try {
      merge(source, new MergeOptions().whenMatched(MergeOptions.WhenMatched.FAIL));
      return true;
    } catch (MongoServerException e) {
      if (MongoErrors.isDuplicate(e.getCode())) {
        return false;
      }
      throw e;
    }
  }

  private void merge(String source, MergeOptions how) throws IOException {
    Bson into = Aggregates.merge(target.getNamespace().getCollectionName(), how);
    while (true) {
      Bson inTime = Aggregates.match(Filters.expr(WriteGuard.require(fence.deadline())));
      try {
        database.getCollection(source).aggregate(Arrays.asList(inTime, into)).toCollection();
        return;
      } catch (MongoServerException e) {
        if (!WriteGuard.stopped(e)) {
          throw e;
        }
        fence.renew();
      }
    }
  }
}
