package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import io.hiveojai.store.id.IdRange;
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
final class Undo {
  private final CollectionTable table;
  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> copies;
  private final List<Part> parts;
  private final Ids ids;

  Undo(CollectionTable table, MongoDatabase database, String copies, List<Part> parts) {
    this.table = table;
    this.database = database;
    this.copies = database.getCollection(copies, RawBsonDocument.class);
    this.parts = parts;
    ids = table.ids();
  }

  MongoCollection<RawBsonDocument> copies() {
    return copies;
  }

  private static boolean isEdit(Part part) {
    return part.isConditional() && part.hasNewDocuments();
  }

  /** Copies the documents that are to be replaced. {@link ChangeWriter} copies deleted ones. */
  void prepare() throws IOException {
    if (parts.stream().allMatch(Undo::isEdit)) {
      return;
    }
    String name = copies.getNamespace().getCollectionName();
    table.listing.createAlike(database, name);
    // An existing copy is kept. The mode keepExisting would take a key with a dot for a path.
    Bson into = Aggregates.merge(name, Merging.whenMatchedTake("$$ROOT"));
    for (Part part : parts) {
      if (part.hasNewDocuments() && !part.isConditional()) {
        part.documents.forEachIdBatch(
            database,
            batch -> {
              Bson wanted = Aggregates.match(Ids.among(Ids.valuesIn(batch)));
              table.in(database).aggregate(Arrays.asList(wanted, into)).toCollection();
            });
      }
    }
  }

  /**
   * Undoes the writes in reverse order, so that a unique index never sees a value twice. Returns
   * the ids of the documents that it had to leave changed.
   */
  List<byte[]> run(Fence fence, ChangeWriter writer) throws IOException {
    Set<byte[]> kept = new TreeSet<>(IdRange::compare);
    List<Change> refused = new ArrayList<>();
    for (int i = parts.size() - 1; i >= 0; i--) {
      int index = i;
      Part part = parts.get(i);
      // A $merge records no progress, and nor did the first release. Then try every document.
      boolean counted =
          part.isConditional()
              || (part.basis == Part.Basis.KNOWN && part.documents.collection == null);
      long applied = counted ? fence.appliedOf(i) : Long.MAX_VALUE;
      part.documents.forEachSliceBackwards(
          database,
          ids,
          applied,
          slice -> refused.addAll(writer.revert(reversed(index, slice), kept)));
    }
    // A $merge writes in an order of its own, so a unique value may have become free only now.
    List<Change> left = refused;
    for (int before = Integer.MAX_VALUE; left.size() < before; ) {
      before = left.size();
      left = writer.revert(left, kept);
    }
    left.forEach(change -> kept.add(change.key));
    return new ArrayList<>(kept);
  }

  private List<Change> reversed(int index, List<RawBsonDocument> staged) {
    Part part = parts.get(index);
    if (isEdit(part)) {
      List<Change> changes = Change.allOf(part, staged, Change.Rule.STRICT, database, ids);
      changes.replaceAll(change -> change.backTo(change.before, Change.Rule.ALL_OR_NOTHING));
      Change.overrideWhereWritten(
          changes, parts.subList(index + 1, parts.size()), Change.Rule.SKIP, database, ids);
      return changes;
    }
    Map<byte[], RawBsonDocument> saved = Slices.load(copies.find(), Ids.valuesIn(staged), ids);
    List<Change> changes = Change.allOf(part, staged, Change.Rule.REPLACE, database, ids);
    changes.replaceAll(change -> change.backTo(saved.get(change.key), Change.Rule.YIELD));
    // A deletion without a copy was never made.
    changes.removeIf(change -> change.before == null && change.after == null);
    return changes;
  }
}
