package io.hiveojai.store.mongodb.commit;

import com.mongodb.MongoException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import io.hiveojai.store.commit.PartialCommitException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.catalog.MongoCatalog;
import io.hiveojai.store.mongodb.catalog.MongoCommitLog;
import io.hiveojai.store.mongodb.commit.BsonChange.Rule;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.MongoPart;
import io.hiveojai.store.mongodb.staging.StagingCollections;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.server.CommitLease;
import io.hiveojai.store.server.CommitPublisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.RawBsonDocument;

/**
 * Applies one decided commit to the collection, from the step that its lease has reached. The
 * commit is undone if the server refuses a document, or if another program has changed a field that
 * it depends on.
 */
final class MongoCommit {
  /** The steps that the commit state records. Each commit starts at step 0. */
  private static final int APPLYING = 1;

  private static final int APPLYING_WITH_UNDO = 2;
  private static final int UNDOING = 3;
  private static final int APPLIED = 4;

  private static final int NAMED_IDS = 100;

  private final CollectionTable table;
  private final MongoDatabase database;
  private final CommitIntent intent;
  private final List<MongoPart> parts;
  private final CommitLease lease;
  private final String scratch;
  private final CommitUndo undo;
  private final WriteFence fence;
  private final BsonChangeWriter writer;

  MongoCommit(CollectionTable table, MongoDatabase database, CommitIntent intent, CommitLease lease)
      throws IOException {
    this.table = table;
    this.database = database;
    this.intent = intent;
    this.lease = lease;
    parts = new ArrayList<>(intent.parts(MongoPart::decode));
    parts.removeIf(part -> part.kind == MongoPart.Kind.CHECKS);
    scratch = StagingCollections.fixedName(table.uuid(), intent.write());
    undo = new CommitUndo(table, database, scratch, parts);
    fence = new WriteFence(table, database, intent.write(), lease);
    writer = new BsonChangeWriter(table, database, fence);
  }

  /** Returns whether it has dropped the write's staged collections. */
  boolean run() throws IOException {
    if (lease.step() == UNDOING) {
      throw undo(refusal("it could not be applied"), "it could not be applied");
    }
    if (lease.step() != APPLIED && intent.overwrites()) {
      overwrite();
    } else if (lease.step() != APPLIED) {
      upsert();
    }
    boolean drops = lease.step() > APPLYING || intent.overwrites() || MongoPart.anyOnServer(parts);
    if (drops) {
      // The server continues the $merge of a client that died, until its source is dropped.
      lease.advanceTo(APPLIED);
      new StagingCollections(database, table.uuid()).drop(intent.write());
    }
    if (intent.overwrites()) {
      table.catalog(database).endReplacing(table.uuid());
    }
    new MongoCommitLog(database, table.uuid())
        .add(
            intent,
            IdSet.anyOf(parts.stream().map(part -> part.ids)),
            writer.hasYielded() && parts.stream().anyMatch(MongoPart::isConditional));
    return drops;
  }

  private void upsert() throws IOException {
    // A write of one document is atomic, so it needs no step and no undo.
    boolean single = parts.size() == 1 && parts.get(0).documents.inline.size() == 1;
    boolean untouched = lease.step() == 0;
    try {
      if (untouched && !single) {
        boolean mayFail = parts.stream().anyMatch(MongoPart::isConditional) || mayRefuse();
        if (mayFail) {
          undo.prepare();
        }
        lease.advanceTo(mayFail ? APPLYING_WITH_UNDO : APPLYING);
      }
      for (int i = 0; i < parts.size(); i++) {
        if (!fence.isPast(i)) {
          apply(i);
        }
        untouched = false;
      }
    } catch (BsonChangeWriter.Conflict e) {
      String document = "the " + table.document(e.id);
      throw undo(
          new CommitPublisher.Refused(table.conflictOver(document)),
          "another write changed " + document + " while this one ran");
    } catch (MongoException e) {
      boolean unauthorized = untouched && e.getCode() == MongoErrors.UNAUTHORIZED;
      if (MongoErrors.isRefusal(e) && (lease.step() == 0 || unauthorized)) {
        throw refusal(MongoErrors.reason(e));
      }
      if (MongoErrors.isRefusal(e) && lease.step() == APPLYING_WITH_UNDO) {
        throw undo(refusal(MongoErrors.reason(e)), MongoErrors.reason(e));
      }
      throw e;
    }
  }

  private void apply(int index) throws IOException {
    MongoPart part = parts.get(index);
    boolean undoable = lease.step() == APPLYING_WITH_UNDO;
    fence.startPart(index);
    String staged = part.documents.collection;
    if (staged != null
        && part.basis == MongoPart.Basis.KNOWN
        && !lease.isTakenOver()
        && !writer.isSharded()) {
      BulkMerge bulk = new BulkMerge(database, table.name, fence);
      if (!undoable) {
        bulk.apply(part);
        return;
      }
      // Replacing in bulk would erase what others have written since the undo made its copies.
      if (bulk.insertsAll(staged)) {
        return;
      }
    }
    MongoCollection<RawBsonDocument> copies = undoable ? undo.copies() : null;
    part.documents.forEachSlice(
        database,
        table.ids(),
        fence.appliedOf(index),
        slice -> writer.apply(changesOf(index, slice), copies));
  }

  /**
   * Chooses each change's rule. A commit that is taken over may have been reported as committed, so
   * it must not fail. It counts as made when it was decided, and yields to what other programs have
   * written since. Where several parts write an id, the last one counts.
   */
  private List<BsonChange> changesOf(int index, List<RawBsonDocument> staged) throws IOException {
    MongoPart part = parts.get(index);
    BsonIds ids = table.ids();
    Rule rule = part.isConditional() ? Rule.STRICT : Rule.REPLACE;
    if (lease.isTakenOver() && part.basis != MongoPart.Basis.NONE) {
      rule = Rule.YIELD;
    }
    List<BsonChange> changes = BsonChange.allOf(part, staged, rule, database, ids);
    if (rule == Rule.YIELD && !part.isConditional()) {
      // A plain write still replaces what earlier parts, or commits since its start, wrote.
      IdSet ours =
          new MongoCommitLog(database, table.uuid())
              .writtenAmong(part.ids, intent.write().baseVersion(), lease.state().version());
      changes.replaceAll(
          change -> ours.hasAny(change.key, change.key) ? change.withRule(Rule.REPLACE) : change);
      BsonChange.overrideWhereWritten(
          changes, parts.subList(0, index), Rule.REPLACE, database, ids);
    }
    BsonChange.overrideWhereWritten(
        changes, parts.subList(index + 1, parts.size()), Rule.SKIP, database, ids);
    return changes;
  }

  /** Whether a validator, a collation, a shard key or an index could refuse a document. */
  private boolean mayRefuse() throws IOException {
    MongoCatalog.Listing now = table.listNow(database);
    return now.has("validator")
        || now.has("collation")
        || writer.isSharded()
        || !table.in(database).listIndexes(BsonDocument.class).into(new ArrayList<>()).stream()
            .allMatch(MongoCommit::takesAnyDocument);
  }

  /** True of an ordinary index on one field, unless a key of its path could be an array index. */
  private static boolean takesAnyDocument(BsonDocument index) {
    BsonDocument key = index.getDocument("key");
    return key.size() == 1
        && Arrays.stream(key.getFirstKey().split("\\.", -1)).allMatch(BsonDocuments::isPlainKey)
        && key.isNumber(key.getFirstKey())
        && !index.containsKey("unique")
        && !index.containsKey("prepareUnique");
  }

  /** Undoes the commit, and returns the error to throw: {@code ifWhole} if all was undone. */
  private IOException undo(IOException ifWhole, String reason) throws IOException {
    if (lease.step() == 0) {
      return ifWhole;
    }
    List<byte[]> kept;
    try {
      lease.advanceTo(UNDOING);
      kept = undo.run(fence, writer);
    } catch (IOException | MongoException e) {
      if (lease.isTakenOver()) {
        throw e;
      }
      // The caller must not retry, as it cannot know which documents will keep their change.
      String cut =
          reason
              + ", and undoing the write was cut short. The next use of the table will settle it.";
      throw new UnfinishedCommitException(
          String.valueOf(table.refusal("write", cut).getMessage()), e);
    }
    if (kept.isEmpty()) {
      return ifWhole;
    }
    String outcome =
        String.format(
            "%s. The write was undone, except in %s of its documents, where that would erase other"
                + " programs' later writes: %s. Leave those out when you run it again.",
            reason,
            kept.size(),
            kept.stream().limit(NAMED_IDS).map(table::document).collect(Collectors.joining(", ")));
    return new CommitPublisher.Refused(
        new PartialCommitException(
            String.valueOf(table.refusal("write", outcome).getMessage()), kept));
  }

  /**
   * Gathers all parts in one staging collection, and replaces the table with it by $out. MongoDB
   * builds the new collection aside, with the old one's indexes, and swaps it in atomically.
   */
  private void overwrite() throws IOException {
    if (table.listNow(database).isReplaced()) {
      return;
    }
    String first =
        parts.isEmpty() || parts.get(0).kind == MongoPart.Kind.DELETIONS
            ? null
            : parts.get(0).documents.collection;
    String name = first == null ? scratch : first;
    MongoCatalog all = new MongoCatalog(database, name);
    if (first == null && all.find() == null) {
      database.createCollection(scratch);
    }
    for (MongoPart part : parts.subList(first == null ? 0 : 1, parts.size())) {
      lease.confirm();
      new BulkMerge(database, name, fence).apply(part);
    }
    MongoCatalog.Listing source = all.find();
    if (source == null) {
      throw refusal("a collection with its staged documents is gone");
    }
    table.catalog(database).beginReplacing(table.uuid());
    lease.advanceTo(APPLYING);
    BsonDocument out = Aggregates.out(table.name).toBsonDocument();
    try {
      // Without collectionUUID, a dropped source would count as empty, and empty the table.
      MongoErrors.runWrite(
          database,
          new BsonDocument("aggregate", new BsonString(name))
              .append("collectionUUID", source.collectionUuid())
              .append("pipeline", new BsonArray(Collections.singletonList(out)))
              .append("cursor", new BsonDocument()));
    } catch (MongoException e) {
      if (MongoErrors.isRefusal(e)) {
        lease.confirm();
        table.catalog(database).endReplacing(table.uuid());
        throw refusal(MongoErrors.reason(e));
      }
      throw e;
    }
  }

  private IOException refusal(String reason) {
    return new CommitPublisher.Refused(table.refusal("write", reason + ". Nothing was written."));
  }
}
