package io.hiveojai.store.mongodb;

import static io.hiveojai.store.mongodb.BsonDocuments.treeOf;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.document.projection.Projection;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Builds the statements that turn a stored document into another. */
final class Statements {
  /** Above this size a statement has no room for old values, so its guard holds hashes. */
  private static final int ROOM = 7 << 20;

  private final CollectionTable table;
  private final MongoDatabase database;
  private final @Nullable BsonValue deadline;

  /**
   * @param deadline null in a transaction, which needs no conditions: it fails if another writer
   *     has changed a document since it began
   */
  Statements(CollectionTable table, MongoDatabase database, @Nullable BsonValue deadline) {
    this.table = table;
    this.database = database;
    this.deadline = deadline;
  }

  /** Replaces or deletes the document, whatever it holds. */
  WriteModel<RawBsonDocument> replace(Change change) {
    RawBsonDocument target = change.after;
    Guard guard = guardFor(null, null);
    if (target == null) {
      return new DeleteOneModel<>(queryFor(change, guard));
    }
    return guard == null ? BsonDocuments.upsertOf(target) : upsert(change, target, guard);
  }

  WriteModel<RawBsonDocument> deleteAll(List<BsonValue> ids) {
    return new DeleteManyModel<>(
        deadline == null
            ? Ids.among(ids)
            : Filters.and(Ids.among(ids), Filters.expr(Guard.require(deadline))));
  }

  WriteModel<RawBsonDocument> insert(Change change, RawBsonDocument target) {
    Guard guard = guardFor(null, null);
    if (guard == null) {
      return new InsertOneModel<>(target);
    }
    guard.requireAbsent(change.id);
    return upsert(change, target, guard);
  }

  /** Deletes the document if its {@code unchanged} fields are as in {@code current}. */
  WriteModel<RawBsonDocument> delete(Change change, RawBsonDocument current, Projection unchanged) {
    Guard guard = guardFor(current, null);
    if (guard != null) {
      guard.requireRead("", treeOf(current), unchanged);
    }
    return new DeleteOneModel<>(queryFor(change, guard));
  }

  /** Replaces the whole document if it is still {@code current}. */
  WriteModel<RawBsonDocument> replace(
      Change change, RawBsonDocument current, RawBsonDocument target) {
    Guard guard = guardFor(current, target);
    if (guard == null) {
      return BsonDocuments.upsertOf(target);
    }
    guard.requireValue("", current);
    return new UpdateOneModel<>(
        guard.queryFor(change.id), BsonDocuments.replaceWith(Guard.literal(target)));
  }

  /** Writes only the fields that differ. Null if no update can name them. */
  @Nullable WriteModel<RawBsonDocument> patch(
      Change change, RawBsonDocument current, RawBsonDocument target) {
    Guard guard = guardFor(current, target);
    BsonDocument now = treeOf(current);
    List<Bson> update = FieldUpdate.between(now, treeOf(target), guard);
    if (update == null || update.isEmpty()) {
      return null;
    }
    if (guard != null && change.rule == Change.Rule.STRICT) {
      guard.requireRead("", now, change.read);
    }
    return new UpdateOneModel<>(queryFor(change, guard), update);
  }

  /** MongoDB allows no $expr in an upsert's query, so the guard goes into its pipeline. */
  private static WriteModel<RawBsonDocument> upsert(
      Change change, RawBsonDocument target, Guard guard) {
    return new UpdateOneModel<>(
        Ids.is(change.id),
        BsonDocuments.replaceWith(guard.guarding(target)),
        new UpdateOptions().upsert(true));
  }

  private static Bson queryFor(Change change, @Nullable Guard guard) {
    return guard == null ? Ids.is(change.id) : guard.queryFor(change.id);
  }

  private @Nullable Guard guardFor(
      @Nullable RawBsonDocument current, @Nullable RawBsonDocument target) {
    // A guard may repeat an old value: as read and as changed, and again for a collation.
    int bytes =
        (current == null ? 0 : 2 * BsonDocuments.sizeOf(current))
            + (target == null ? 0 : BsonDocuments.sizeOf(target));
    return deadline == null
        ? null
        : new Guard(deadline, table.isCollated(), bytes > ROOM ? database : null);
  }
}
