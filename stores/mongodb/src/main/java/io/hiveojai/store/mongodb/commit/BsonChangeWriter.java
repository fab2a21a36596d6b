package io.hiveojai.store.mongodb.commit;

import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.WriteModel;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.commit.BsonChange.Rule;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.AdaptiveSlices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Makes changes in a table's collection without erasing other programs' writes. It reads a slice of
 * documents, works out what each is to become, and writes that only if what it relied on is still
 * so. Otherwise it reads the document again.
 */
final class BsonChangeWriter {
  private final CollectionTable table;
  private final MongoDatabase database;
  private final MongoCollection<RawBsonDocument> target;
  private final WriteFence fence;
  private final boolean sharded;
  private boolean yielded;

  BsonChangeWriter(CollectionTable table, MongoDatabase database, WriteFence fence) {
    this.table = table;
    this.database = database;
    this.fence = fence;
    target = table.in(database);
    Bson stats = new BsonDocument("collStats", new BsonString(table.name));
    sharded =
        fence.isRouter
            && BsonBoolean.TRUE.equals(
                database.runCommand(stats, BsonDocument.class).get("sharded"));
  }

  /** On a sharded collection, an upsert or $merge with a new shard key would duplicate the id. */
  boolean isSharded() {
    return sharded;
  }

  /** Whether a {@link Rule#YIELD} change has given way to another program's write. */
  boolean hasYielded() {
    return yielded;
  }

  /** A document no longer holds what a {@link Rule#STRICT} change depends on. */
  static final class Conflict extends IOException {
    private static final long serialVersionUID = 1;

    final byte[] id;

    private Conflict(byte[] id) {
      this.id = id;
    }
  }

  /**
   * Applies changes in their order, and records the commit's progress.
   *
   * @param copies where to keep each document that is deleted or replaced whole, for an undo
   */
  void apply(List<BsonChange> changes, @Nullable MongoCollection<RawBsonDocument> copies)
      throws IOException {
    AdaptiveSlices.forEach(
        changes,
        slice -> {
          try {
            return fence.advance(new Attempt(slice, copies));
          } catch (MongoException e) {
            if (!sharded || !MongoErrors.isRefusal(e)) {
              throw e;
            }
            // MongoDB refuses an update by id that changes the shard key, so delete and insert.
            Attempt moving = new Attempt(slice, copies);
            moving.reinserts = true;
            return fence.advance(moving);
          }
        });
  }

  /**
   * Applies an undo's changes, and returns those that the server refused.
   *
   * @param kept receives the ids of documents that other programs' writes kept from being restored
   */
  List<BsonChange> revert(List<BsonChange> changes, Set<byte[]> kept) throws IOException {
    List<BsonChange> refused = new ArrayList<>();
    AdaptiveSlices.forEach(
        changes,
        slice -> {
          for (boolean bypass = false; ; bypass = true) {
            Attempt attempt = new Attempt(slice, null);
            attempt.reinserts = sharded;
            // A copy may predate the validator. Few users may bypass that, so it is tried last.
            attempt.options.bypassDocumentValidation(bypass ? true : null);
            try {
              int done = fence.run(attempt);
              attempt.clashes.headMap(done).values().forEach(kept::add);
              return done;
            } catch (MongoException e) {
              if (!MongoErrors.isRefusal(e)) {
                throw e;
              } else if (slice.size() > 1) {
                return 0;
              } else if (bypass || MongoErrors.codeOf(e) != MongoErrors.VALIDATION_FAILED) {
                refused.add(slice.get(0));
                return 1;
              }
            }
          }
        });
    return refused;
  }

  /** One try at a slice. */
  private final class Attempt implements IOFunction<ClientSession, Integer> {
    private final List<BsonChange> slice;
    private final @Nullable MongoCollection<RawBsonDocument> copies;
    private final BulkWriteOptions options = new BulkWriteOptions();
    private final List<WriteModel<RawBsonDocument>> writes = new ArrayList<>();
    private final List<WriteModel<RawBsonDocument>> copying = new ArrayList<>();

    /** For each write, the index of its change. */
    private final List<Integer> origins = new ArrayList<>();

    /** By index in the slice, the ids of documents in which another program's value stays. */
    private final SortedMap<Integer, byte[]> clashes = new TreeMap<>();

    /** Whether to delete and insert in place of an update. */
    private boolean reinserts;

    /**
     * Whether to copy the slice's only document with findAndModify, which returns what it removes.
     * If another program writes it all the time, a copy made beforehand is always stale.
     */
    private boolean copiesAtomically;

    Attempt(List<BsonChange> slice, @Nullable MongoCollection<RawBsonDocument> copies) {
      this.slice = slice;
      this.copies = copies;
    }

    @Override
    public Integer apply(ClientSession session) throws IOException {
      WriteStatements statements =
          new WriteStatements(table, database, fence.hasTransactions ? null : fence.deadline());
      if (copies == null && !sharded && slice.stream().allMatch(c -> c.rule == Rule.REPLACE)) {
        planBlind(statements);
      } else {
        plan(session, statements);
      }
      if (copies != null && !copying.isEmpty()) {
        copies.bulkWrite(session, copying);
      }
      try {
        if (copies != null && copiesAtomically) {
          writeAndCopy(copies, writes.get(0));
        } else if (!writes.isEmpty()) {
          target.bulkWrite(session, writes, options);
        }
        return slice.size();
      } catch (MongoException e) {
        return doneBefore(e);
      }
    }

    /** Plans writes that do not depend on the stored documents, and so reads none. */
    private void planBlind(WriteStatements statements) {
      if (slice.stream().allMatch(change -> change.after == null)) {
        add(0, statements.deleteAll(ids()));
      } else {
        for (int i = 0; i < slice.size(); i++) {
          add(i, statements.replace(slice.get(i)));
        }
      }
    }

    private void plan(ClientSession session, WriteStatements statements) throws IOException {
      Map<byte[], RawBsonDocument> stored =
          AdaptiveSlices.load(target.find(session), ids(), table.ids());
      for (int i = 0; i < slice.size(); i++) {
        BsonChange change = slice.get(i);
        RawBsonDocument current = stored.get(change.key);
        BsonChange.Outcome outcome = change.outcomeFor(current);
        if (outcome.clashed && change.rule == Rule.STRICT) {
          throw new Conflict(change.key);
        } else if (outcome.clashed && !Objects.equals(outcome.target, change.after)) {
          clashes.put(i, change.key);
        }
        // Without a transaction, a value that is already ours may be our own unconfirmed write.
        yielded |= outcome.clashed && (fence.hasTransactions || clashes.containsKey(i));
        if (BsonDocuments.same(current, outcome.target)) {
          continue;
        }
        if (copies != null && (outcome.target == null || change.rule == Rule.REPLACE)) {
          copiesAtomically = slice.size() == 1 && current != null && !fence.hasTransactions;
          copying.add(copyOf(change, current));
        }
        planOne(i, current, outcome.target, statements);
      }
    }

    private void planOne(
        int index,
        @Nullable RawBsonDocument current,
        @Nullable RawBsonDocument wanted,
        WriteStatements statements) {
      BsonChange change = slice.get(index);
      if (change.rule == Rule.REPLACE && !sharded && (copiesAtomically || copies == null)) {
        add(index, statements.replace(change));
        return;
      }
      if (current == null) {
        add(index, statements.insert(change, Objects.requireNonNull(wanted)));
        return;
      }
      // If a copy was made, no field may have changed since, or an undo would lose that change.
      Projection unchanged = copies == null || copiesAtomically ? change.read : Projection.ALL;
      if (wanted == null) {
        add(index, statements.delete(change, current, unchanged));
        return;
      }
      boolean whole =
          reinserts
              || change.rule == Rule.REPLACE
              || (change.rule != Rule.STRICT
                  && change.read.equals(Projection.ALL)
                  && BsonDocuments.same(current, change.before));
      WriteModel<RawBsonDocument> patch = whole ? null : statements.patch(change, current, wanted);
      if (patch != null) {
        add(index, patch);
      } else if (sharded) {
        add(index, statements.delete(change, current, unchanged));
        add(index, statements.insert(change, wanted));
      } else {
        add(index, statements.replace(change, current, wanted));
      }
    }

    private void writeAndCopy(
        MongoCollection<RawBsonDocument> into, WriteModel<RawBsonDocument> write) {
      RawBsonDocument taken;
      if (write instanceof DeleteOneModel) {
        taken = target.findOneAndDelete(((DeleteOneModel<?>) write).getFilter());
      } else {
        UpdateOneModel<?> update = (UpdateOneModel<?>) write;
        taken =
            target.findOneAndUpdate(
                update.getFilter(), Objects.requireNonNull(update.getUpdatePipeline()));
      }
      into.bulkWrite(Collections.singletonList(copyOf(slice.get(0), taken)));
    }

    private WriteModel<RawBsonDocument> copyOf(
        BsonChange change, @Nullable RawBsonDocument document) {
      return document == null
          ? new DeleteOneModel<>(BsonIds.is(change.id))
          : BsonDocuments.upsertOf(document);
    }

    /**
     * Returns how many changes were made before the failure, so that the rest are tried again. In a
     * transaction none stand. Without one, the writes before the failed one do.
     */
    private int doneBefore(MongoException failure) throws IOException {
      int done =
          MongoErrors.firstError(failure).map(error -> origins.get(error.getIndex())).orElse(0);
      if (fence.hasTransactions || (done == 0 && !WriteGuard.stopped(failure))) {
        throw failure;
      }
      fence.renewIfLate();
      return done;
    }

    private void add(int index, WriteModel<RawBsonDocument> write) {
      writes.add(write);
      origins.add(index);
    }

    private List<BsonValue> ids() {
      return slice.stream().map(change -> change.id).collect(Collectors.toList());
    }
  }
}
