package io.hiveojai.store.mongodb.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoWriteException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * A table's entry in {@code hive_ojai.tables}, with its UUID, commit state and commit intent.
 *
 * <p>A collection that we have never created or written has no entry, and is identified by
 * MongoDB's UUID. An overwrite changes that UUID, so the entry holds both the first and the current
 * one.
 */
public final class MongoCatalog {
  /** The start of the names of the add-on's own collections and indexes. */
  public static final String OWN_PREFIX = "hive_ojai.";

  private static final String IDENTITY = "uuid";
  private static final String COLLECTION = "collection";
  private static final String REPLACING = "replacing";
  private static final String ID_TYPE = "ids";
  private static final String REVISION = "turn";
  private static final String COMMIT_STATE = "head";
  private static final String INTENT = "intent";
  private static final String PROGRESS = "progress";

  private final MongoDatabase database;
  private final String name;
  private final MongoCollection<BsonDocument> entries;
  private final Bson byName;

  public MongoCatalog(MongoDatabase database, String name) {
    this.database = database;
    this.name = name;
    entries = database.getCollection(OWN_PREFIX + "tables", BsonDocument.class);
    byName = Filters.eq(name);
  }

  /** A collection's description from listCollections, together with its entry, if any. */
  public static final class Listing {
    private final BsonDocument info;
    private final BsonDocument entry;

    private Listing(BsonDocument info, BsonDocument entry) {
      this.info = info;
      this.entry = entry;
    }

    UUID uuid() {
      return entry.containsKey(IDENTITY)
          ? entry.getBinary(IDENTITY).asUuid()
          : collectionUuid().asUuid();
    }

    /** MongoDB's current UUID of the collection. A view has none, so its name stands in. */
    public BsonBinary collectionUuid() {
      byte[] name = info.getString("name").getValue().getBytes(UTF_8);
      return info.getDocument("info")
          .getBinary("uuid", new BsonBinary(UUID.nameUUIDFromBytes(name)));
    }

    private boolean isOwnEntry() {
      return entry.containsKey(REPLACING) || collectionUuid().equals(entry.get(COLLECTION));
    }

    /** Whether an overwrite that is under way has swapped its collection in. */
    public boolean isReplaced() {
      return entry.containsKey(REPLACING) && !collectionUuid().equals(entry.get(COLLECTION));
    }

    /** What every document that is written must match; null if there is no such rule. */
    public @Nullable BsonDocument strictValidator() {
      BsonDocument options = info.getDocument("options");
      BsonString strict = new BsonString("strict");
      boolean enforced =
          options.get("validationLevel", strict).equals(strict)
              && !new BsonString("warn").equals(options.get("validationAction"));
      return enforced && has("validator") ? options.getDocument("validator") : null;
    }

    public @Nullable IdType idType() {
      return entry.containsKey(ID_TYPE)
          ? IdType.valueOf(entry.getString(ID_TYPE).getValue())
          : null;
    }

    CommitState commitState() throws IOException {
      return entry.containsKey(COMMIT_STATE)
          ? CommitState.decode(entry.getBinary(COMMIT_STATE).getData())
          : CommitState.FIRST;
    }

    /** The position up to which the write's commit has been applied. */
    public long progressOf(WriteId write) {
      return entry
          .getDocument(PROGRESS, new BsonDocument())
          .getInt64(write.uuid().toString(), new BsonInt64(0))
          .getValue();
    }

    /** False for a view, a time series or a capped collection. */
    public boolean isPlain() {
      return info.getString("type").getValue().equals("collection") && !has("capped");
    }

    public boolean isView() {
      return info.getString("type").getValue().equals("view");
    }

    /** Null if the collection compares strings by their bytes. */
    public @Nullable BsonValue collation() {
      return info.getDocument("options").get("collation");
    }

    /** Creates a collection with this one's collation, unless it exists. */
    public void createAlike(MongoDatabase database, String name) {
      BsonDocument create = new BsonDocument("create", new BsonString(name));
      if (has("collation")) {
        create.append("collation", collation());
      }
      if (new MongoCatalog(database, name).find() == null) {
        MongoErrors.runWrite(database, create);
      }
    }

    public boolean has(String option) {
      return info.getDocument("options").containsKey(option);
    }
  }

  /** Null if there is no such collection. */
  public @Nullable Listing find() {
    // The entry records the collection's UUID. If the server gives another, an overwrite may have
    // come between the two reads, so we read again. If the same entry still differs, it was left by
    // an earlier collection of this name.
    for (BsonDocument before = null; ; ) {
      BsonDocument entry = entries.find(byName).projection(Projections.exclude(INTENT)).first();
      BsonDocument info =
          database.listCollections(BsonDocument.class).filter(Filters.eq("name", name)).first();
      if (info == null) {
        return null;
      }
      if (entry == null || entry.equals(before)) {
        return new Listing(info, new BsonDocument());
      }
      Listing both = new Listing(info, entry);
      if (both.isOwnEntry()) {
        return both;
      }
      before = entry;
    }
  }

  /**
   * Returns false if the table exists. MongoDB may report success for a collection that is already
   * there, so of two racing creators, the one who writes the entry wins.
   */
  public boolean create(IdType idType) {
    if (find() != null) {
      return false;
    }
    entries.deleteOne(Filters.and(byName, Filters.exists(REPLACING)));
    try {
      database.createCollection(name);
    } catch (MongoCommandException e) {
      if (!e.getErrorCodeName().equals("NamespaceExists")) {
        throw e;
      }
    }
    Listing made = find();
    return made != null
        && claim(made.uuid(), new BsonDocument(ID_TYPE, new BsonString(idType.name())));
  }

  /** Replaces any earlier collection's entry. Returns false if this one already has its own. */
  private boolean claim(UUID uuid, BsonDocument entry) {
    entry
        .append(IDENTITY, new BsonBinary(uuid))
        .append(COLLECTION, new BsonBinary(uuid))
        .append(REVISION, new BsonInt64(0));
    try {
      entries.replaceOne(
          Filters.and(byName, Filters.ne(IDENTITY, new BsonBinary(uuid))),
          entry,
          new ReplaceOptions().upsert(true));
      return true;
    } catch (MongoWriteException e) {
      if (MongoErrors.isDuplicate(e.getCode())) {
        return false;
      }
      throw e;
    }
  }

  /** Swaps the commit state. A table's first swap creates its entry if it has none. */
  boolean swap(UUID uuid, CommitState expected, CommitState next, byte @Nullable [] intent)
      throws IOException {
    if (expected.revision() == 0) {
      Listing now = find();
      if (now == null || !now.uuid().equals(uuid)) {
        return false;
      }
      claim(uuid, new BsonDocument());
      MongoCommitLog.install(database);
    }
    List<Bson> changes = new ArrayList<>();
    changes.add(Updates.set(REVISION, next.revision()));
    changes.add(Updates.set(COMMIT_STATE, new BsonBinary(next.encode())));
    if (intent != null || !next.isHeld()) {
      changes.add(
          intent == null ? Updates.unset(INTENT) : Updates.set(INTENT, new BsonBinary(intent)));
      changes.add(Updates.unset(PROGRESS));
    }
    return entries.updateOne(of(uuid, expected), Updates.combine(changes)).getMatchedCount() == 1;
  }

  /**
   * Records how far a commit has come, or returns false if the commit state has changed. In a
   * transaction, this write also locks the commit state until the transaction ends.
   */
  public boolean recordProgress(
      ClientSession session, UUID uuid, CommitState state, WriteId write, long position) {
    // MongoDB takes no lock for a write that changes nothing, so the nonce forces a change.
    BsonDocument progress =
        new BsonDocument(write.uuid().toString(), new BsonInt64(position))
            .append("nonce", new BsonObjectId());
    Bson update = Updates.set(PROGRESS, progress);
    return entries.updateOne(session, of(uuid, state), update).getMatchedCount() == 1;
  }

  /** The commit intent; empty if there is none. */
  byte[] intent() {
    BsonDocument entry = entries.find(byName).first();
    return entry == null || !entry.containsKey(INTENT)
        ? new byte[0]
        : entry.getBinary(INTENT).getData();
  }

  /** Until {@link #endReplacing}, any collection of the name counts as this table. */
  public void beginReplacing(UUID uuid) {
    entries.updateOne(of(uuid), Updates.set(REPLACING, true));
  }

  public void endReplacing(UUID uuid) {
    Listing now = find();
    if (now != null) {
      entries.updateOne(
          of(uuid),
          Updates.combine(Updates.set(COLLECTION, now.collectionUuid()), Updates.unset(REPLACING)));
    }
  }

  public void drop(UUID uuid) {
    Listing found = find();
    if (found != null && found.uuid().equals(uuid)) {
      database.getCollection(name).drop();
    }
    entries.deleteOne(of(uuid));
  }

  private Bson of(UUID uuid, CommitState state) {
    return Filters.and(of(uuid), Filters.eq(REVISION, state.revision()));
  }

  private Bson of(UUID uuid) {
    return Filters.and(byName, Filters.eq(IDENTITY, new BsonBinary(uuid)));
  }
}
