package io.hiveojai.store.mongodb.commit;

import static io.hiveojai.store.mongodb.bson.BsonDocuments.treeOf;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Builds the statements that turn a stored document into another. */
final class WriteStatements {
  /** Above this size a statement has no room for old values, so its guard holds hashes. */
  private static final int ROOM = 7 << 20;

  private final CollectionTable table;
  private final MongoDatabase database;
  private final @Nullable BsonValue deadline;

  /**
   * @param deadline null in a transaction, which needs no conditions: it fails if another writer
   *     has changed a document since it began
   */
  WriteStatements(CollectionTable table, MongoDatabase database, @Nullable BsonValue deadline) {
    this.table = table;
    this.database = database;
    this.deadline = deadline;
  }

  /** Replaces or deletes the document, whatever it holds. */
  WriteModel<RawBsonDocument> replace(BsonChange change) {
    RawBsonDocument target = change.after;
    WriteGuard guard = guardFor(null, null);
    if (target == null) {
      return new DeleteOneModel<>(queryFor(change, guard));
    }
    return guard == null ? BsonDocuments.upsertOf(target) : upsert(change, target, guard);
  }

  WriteModel<RawBsonDocument> deleteAll(List<BsonValue> ids) {
    return new DeleteManyModel<>(
        deadline == null
            ? BsonIds.among(ids)
            : Filters.and(BsonIds.among(ids), Filters.expr(WriteGuard.require(deadline))));
  }

  WriteModel<RawBsonDocument> insert(BsonChange change, RawBsonDocument target) {
    WriteGuard guard = guardFor(null, null);
    if (guard == null) {
      return new InsertOneModel<>(target);
    }
    guard.requireAbsent(change.id);
    return upsert(change, target, guard);
  }

  /** Deletes the document if its {@code unchanged} fields are as in {@code current}. */
  WriteModel<RawBsonDocument> delete(
      BsonChange change, RawBsonDocument current, Projection unchanged) {
    WriteGuard guard = guardFor(current, null);
    if (guard != null) {
      guard.requireRead("", treeOf(current), unchanged);
    }
    return new DeleteOneModel<>(queryFor(change, guard));
  }

  /** Replaces the whole document if it is still {@code current}. */
  WriteModel<RawBsonDocument> replace(
      BsonChange change, RawBsonDocument current, RawBsonDocument target) {
    WriteGuard guard = guardFor(current, target);
    if (guard == null) {
      return BsonDocuments.upsertOf(target);
    }
    guard.requireValue("", current);
    return new UpdateOneModel<>(
        guard.queryFor(change.id), BsonDocuments.replaceWith(WriteGuard.literal(target)));
  }

  /** Writes only the fields that differ. Null if no update can name them. */
  @Nullable WriteModel<RawBsonDocument> patch(
      BsonChange change, RawBsonDocument current, RawBsonDocument target) {
    WriteGuard guard = guardFor(current, target);
    BsonDocument now = treeOf(current);
    List<Bson> update = FieldUpdate.between(now, treeOf(target), guard);
    if (update == null || update.isEmpty()) {
      return null;
    }
    if (guard != null && change.rule == BsonChange.Rule.STRICT) {
      guard.requireRead("", now, change.read);
    }
    return new UpdateOneModel<>(queryFor(change, guard), update);
  }

  /** MongoDB allows no $expr in an upsert's query, so the guard goes into its pipeline. */
  private static WriteModel<RawBsonDocument> upsert(
      BsonChange change, RawBsonDocument target, WriteGuard guard) {
    return new UpdateOneModel<>(
        BsonIds.is(change.id),
        BsonDocuments.replaceWith(guard.guarding(target)),
        new UpdateOptions().upsert(true));
  }

  private static Bson queryFor(BsonChange change, @Nullable WriteGuard guard) {
    return guard == null ? BsonIds.is(change.id) : guard.queryFor(change.id);
  }

  private @Nullable WriteGuard guardFor(
      @Nullable RawBsonDocument current, @Nullable RawBsonDocument target) {
    // A guard may hold an old value twice, so the current document counts twice.
    int bytes =
        (current == null ? 0 : 2 * BsonDocuments.sizeOf(current))
            + (target == null ? 0 : BsonDocuments.sizeOf(target));
    return deadline == null
        ? null
        : new WriteGuard(deadline, table.isCollated(), bytes > ROOM ? database : null);
  }
}
