package io.hiveojai.store.mongodb.commit;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.commit.BsonChange.Rule;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.AdaptiveSlices;
import io.hiveojai.store.mongodb.staging.MongoPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Takes back what a commit has applied, and keeps what other programs have written meanwhile. An
 * edit is reversed from its staged original. A deleted or replaced document is restored from a copy
 * that the commit made in its scratch collection.
 */
final class CommitUndo {
  private final CollectionTable table;
  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> copies;
  private final List<MongoPart> parts;
  private final BsonIds ids;

  CommitUndo(CollectionTable table, MongoDatabase database, String copies, List<MongoPart> parts) {
    this.table = table;
    this.database = database;
    this.copies = database.getCollection(copies, RawBsonDocument.class);
    this.parts = parts;
    ids = table.ids();
  }

  MongoCollection<RawBsonDocument> copies() {
    return copies;
  }

  private static boolean isEdit(MongoPart part) {
    return part.isConditional() && part.hasNewDocuments();
  }

  /** Copies the documents that are to be replaced. {@link BsonChangeWriter} copies deleted ones. */
  void prepare() throws IOException {
    if (parts.stream().allMatch(CommitUndo::isEdit)) {
      return;
    }
    String name = copies.getNamespace().getCollectionName();
    table.listing.createAlike(database, name);
    // An existing copy is kept. The mode keepExisting would take a key with a dot for a path.
    Bson into = Aggregates.merge(name, BulkMerge.whenMatchedTake("$$ROOT"));
    for (MongoPart part : parts) {
      if (part.hasNewDocuments() && !part.isConditional()) {
        part.documents.forEachIdBatch(
            database,
            batch -> {
              Bson wanted = Aggregates.match(BsonIds.among(BsonIds.valuesIn(batch)));
              table.in(database).aggregate(Arrays.asList(wanted, into)).toCollection();
            });
      }
    }
  }

  /**
   * Undoes the writes in reverse order, so that a unique index never sees a value twice. Returns
   * the ids of the documents that it had to leave changed.
   */
  List<byte[]> run(WriteFence fence, BsonChangeWriter writer) throws IOException {
    Set<byte[]> kept = new TreeSet<>(IdRange::compare);
    List<BsonChange> refused = new ArrayList<>();
    for (int i = parts.size() - 1; i >= 0; i--) {
      int index = i;
      MongoPart part = parts.get(i);
      // A $merge records no progress, and nor did the first release. Then try every document.
      boolean counted =
          part.isConditional()
              || (part.basis == MongoPart.Basis.KNOWN && part.documents.collection == null);
      long applied = counted ? fence.appliedOf(i) : Long.MAX_VALUE;
      part.documents.forEachSliceBackwards(
          database,
          ids,
          applied,
          slice -> refused.addAll(writer.revert(reversed(index, slice), kept)));
    }
    // A $merge writes in an order of its own, so a unique value may have become free only now.
    List<BsonChange> left = refused;
    for (int before = Integer.MAX_VALUE; left.size() < before; ) {
      before = left.size();
      left = writer.revert(left, kept);
    }
    left.forEach(change -> kept.add(change.key));
    return new ArrayList<>(kept);
  }

  private List<BsonChange> reversed(int index, List<RawBsonDocument> staged) {
    MongoPart part = parts.get(index);
    if (isEdit(part)) {
      List<BsonChange> changes = BsonChange.allOf(part, staged, Rule.STRICT, database, ids);
      changes.replaceAll(change -> change.backTo(change.before, Rule.ALL_OR_NOTHING));
      BsonChange.overrideWhereWritten(
          changes, parts.subList(index + 1, parts.size()), Rule.SKIP, database, ids);
      return changes;
    }
    Map<byte[], RawBsonDocument> saved =
        AdaptiveSlices.load(copies.find(), BsonIds.valuesIn(staged), ids);
    List<BsonChange> changes = BsonChange.allOf(part, staged, Rule.REPLACE, database, ids);
    changes.replaceAll(change -> change.backTo(saved.get(change.key), Rule.YIELD));
    // A deletion without a copy was never made.
    changes.removeIf(change -> change.before == null && change.after == null);
    return changes;
  }
}
