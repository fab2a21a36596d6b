package io.hiveojai.store.mongodb.catalog;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;

/**
 * The ids that each recent commit wrote, kept in {@code hive_ojai.commits}. Documents carry no
 * version, so this is how a commit finds conflicts with earlier ones, and a retry finds itself.
 */
public final class MongoCommitLog {
  /** How long entries are kept, and so how long a write may take. */
  public static final Duration RETENTION = Duration.ofDays(7);

  private static final String NAME = MongoCatalog.OWN_PREFIX + "commits";
  private static final String WRITE = "write";
  private static final String TIME = "at";
  private static final String IDS = "ids";
  private static final String YIELDED = "yielded";
  private static final int LARGEST_IDS = 1 << 20;

  private final MongoCollection<BsonDocument> log;
  private final UUID table;

  public MongoCommitLog(MongoDatabase database, UUID table) {
    log = database.getCollection(NAME, BsonDocument.class);
    this.table = table;
  }

  static void install(MongoDatabase database) {
    database
        .getCollection(NAME)
        .createIndex(
            Indexes.ascending(TIME),
            new IndexOptions().expireAfter(RETENTION.toDays(), TimeUnit.DAYS));
  }

  /**
   * Logs a commit that has been applied.
   *
   * @param yielded whether a takeover left out an edit, because another program wrote first
   */
  public void add(CommitIntent intent, IdSet ids, boolean yielded) throws IOException {
    byte[] exact = Wire.encode(ids::write);
    byte[] logged = exact.length > LARGEST_IDS ? Wire.encode(ids.hull()::write) : exact;
    BsonDocument entry =
        new BsonDocument(WRITE, new BsonBinary(intent.write().uuid()))
            .append(TIME, new BsonDateTime(System.currentTimeMillis()))
            .append(IDS, new BsonBinary(logged))
            .append(YIELDED, BsonBoolean.valueOf(yielded));
    log.replaceOne(Filters.eq(keyOf(intent.version())), entry, new ReplaceOptions().upsert(true));
  }

  /** Empty if the write is not in the log; else whether it was logged as having yielded. */
  public Optional<Boolean> findYielded(WriteId write) {
    Bson own = Filters.eq(WRITE, new BsonBinary(write.uuid()));
    return Optional.ofNullable(log.find(Filters.and(after(write.baseVersion()), own)).first())
        .map(entry -> entry.getBoolean(YIELDED, BsonBoolean.FALSE).getValue());
  }

  /**
   * Returns those of the ids that the commits after {@code base}, up to {@code version}, may have
   * written. If an entry has expired, that is all of them.
   */
  public IdSet writtenAmong(IdSet ids, long base, long version) throws IOException {
    List<IdSet> shared = new ArrayList<>();
    try (MongoCursor<BsonDocument> entries = log.find(after(base)).cursor()) {
      while (entries.hasNext()) {
        shared.add(ids.and(IdSet.read(Wire.input(entries.next().getBinary(IDS).getData()))));
      }
    }
    return shared.size() < version - base ? ids : IdSet.anyOf(shared.stream());
  }

  private Bson after(long version) {
    return Filters.and(
        Filters.gt(FieldNames.ID, keyOf(version)),
        Filters.lte(FieldNames.ID, keyOf(Long.MAX_VALUE)));
  }

  private String keyOf(long version) {
    return String.format(Locale.ROOT, "%s %019d", table, version);
  }
}
