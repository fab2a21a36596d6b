package io.hiveojai.store.mongodb.read;

import com.mongodb.MongoException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.mongodb.bson.BsonDecoder;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.connection.MongoConnector;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.ScanLog;
import io.hiveojai.store.read.RowStoreReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.server.ConnectionPool;
import io.hiveojai.store.sort.DocumentSorter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Reads one split as raw BSON. */
public final class MongoSplitReader extends RowStoreReader<RawBsonDocument> {
  private static final int IDS_AT_ONCE = 200;
  private static final int LOGGED_BYTES_AT_ONCE = 1 << 20;

  private final CollectionTable table;
  private final MongoSplit state;
  private final BsonIds ids;
  private final BsonDecoder decoder;
  private final @Nullable Bson projection;
  private final ConnectionPool<MongoClient>.Loan client;
  private final MongoCollection<RawBsonDocument> collection;
  private final Deque<IdRange> lookUps = new ArrayDeque<>();
  private final Deque<RawBsonDocument> ready = new ArrayDeque<>();
  private final @Nullable ScanLog log;
  private final Deque<RawBsonDocument> logged = new ArrayDeque<>();
  private boolean started;
  private @Nullable MongoCursor<RawBsonDocument> cursor;
  private @Nullable DocumentSorter sorter;
  private DocumentSorter.@Nullable Cursor sorted;

  public MongoSplitReader(CollectionTable table, Split split, Projection wanted)
      throws IOException {
    super(split, wanted);
    this.table = table;
    state = MongoSplit.decode(split);
    ids = table.ids();
    decoder = new BsonDecoder(table.idType());
    log = wanted.needsNoField() ? null : ScanLog.of(table);
    if (log != null) {
      log.addProjection(wanted);
    }
    projection = log == null ? projectionOf(wanted, state.keys) : null;
    client = table.connector.borrow();
    MongoDatabase database = table.connector.databaseOf(client);
    collection = table.in(state.latest ? MongoConnector.latestOf(database) : database);
  }

  /** Lists the keys to leave out. A list to include would miss other letter cases of a key. */
  private static @Nullable Bson projectionOf(Projection wanted, List<String> keys) {
    if (wanted.needsNoField()) {
      return BsonIds.ID_ONLY;
    }
    List<String> unwanted = new ArrayList<>(keys);
    unwanted.removeIf(
        key ->
            wanted.within(key) != null
                || !BsonDocuments.isPlainKey(key)
                || key.equals(FieldNames.ID));
    return unwanted.isEmpty() ? null : Projections.exclude(unwanted);
  }

  @Override
  protected @Nullable RawBsonDocument fetch() throws IOException {
    if (log == null) {
      return fetchFromServer();
    }
    if (logged.isEmpty()) {
      RawBsonDocument next;
      for (int bytes = 0; bytes < LOGGED_BYTES_AT_ONCE && (next = fetchFromServer()) != null; ) {
        logged.add(next);
        bytes += sizeOf(next);
      }
      if (!logged.isEmpty()) {
        log.add(new ArrayList<>(logged));
      }
    }
    return logged.poll();
  }

  private @Nullable RawBsonDocument fetchFromServer() throws IOException {
    try {
      if (!started) {
        started = true;
        start();
      }
      if (sorted != null) {
        sorted.next((bucket, key, bson) -> ready.add(new RawBsonDocument(bson)));
      }
      while (ready.isEmpty() && !lookUps.isEmpty()) {
        lookUp();
      }
      return cursor == null || sorted != null ? ready.poll() : nextOf(cursor);
    } catch (MongoException e) {
      throw table.connector.failure("read", table.path(), e);
    }
  }

  private void start() throws IOException {
    if (state.ids.isLookUp()) {
      lookUps.addAll(state.ids.ranges());
      return;
    }
    FindIterable<RawBsonDocument> found = collection.find(state.query).projection(projection);
    if (!state.inIdOrder) {
      cursor = found.cursor();
    } else if (serverHasOurOrder()) {
      cursor = found.sort(Sorts.ascending(FieldNames.ID)).allowDiskUse(true).cursor();
    } else {
      cursor = found.cursor();
      sort(cursor);
    }
  }

  /** Whether the server sorts these ids as we do: by the bytes of their text. */
  private boolean serverHasOurOrder() {
    EnumSet<BsonIdKind> kinds = BsonIdKind.allIn(collection);
    return kinds.equals(EnumSet.of(BsonIdKind.OBJECT_ID))
        || (EnumSet.of(BsonIdKind.STRING).containsAll(kinds) && !table.isCollated());
  }

  private void sort(MongoCursor<RawBsonDocument> all) throws IOException {
    sorter = new DocumentSorter();
    ByteBuilder key = new ByteBuilder();
    long count = 0;
    for (RawBsonDocument next; (next = nextOf(all)) != null; ) {
      // The sort key is the id with its zeros escaped, then two zeros and a counter. The counter
      // keeps apart ids that have the same text, such as 7 and "7".
      key.clear();
      for (byte b : ids.of(next)) {
        key.write(b);
        if (b == 0) {
          key.write(1);
        }
      }
      key.write(ByteBuffer.allocate(2 + Long.BYTES).putLong(2, count++).array(), 0, 2 + Long.BYTES);
      sorter.add(0, key, ByteBuilder.of(BsonDocuments.bytesOf(next)));
    }
    sorted = sorter.sorted();
  }

  private @Nullable RawBsonDocument nextOf(MongoCursor<RawBsonDocument> found) {
    while (found.hasNext()) {
      RawBsonDocument next = found.next();
      if (state.ids.isAll() || isWanted(next, state.ids)) {
        return next;
      }
    }
    return null;
  }

  private boolean isWanted(RawBsonDocument document, IdSet wanted) {
    byte[] id = ids.of(document);
    return wanted.hasAny(id, id);
  }

  private void lookUp() {
    List<byte[]> batch = new ArrayList<>();
    while (batch.size() < IDS_AT_ONCE && !lookUps.isEmpty()) {
      batch.add(lookUps.remove().from());
    }
    IdSet wanted = IdSet.only(batch);
    collection
        .find(ids.anyOf(batch))
        .projection(projection)
        .batchSize(2 * IDS_AT_ONCE)
        .into(new ArrayList<>())
        .stream()
        .filter(document -> isWanted(document, wanted))
        .sorted(Comparator.comparing(ids::of, IdRange::compare))
        .forEach(ready::add);
  }

  @Override
  protected int sizeOf(RawBsonDocument document) {
    return BsonDocuments.sizeOf(document);
  }

  @Override
  protected byte[] idOf(RawBsonDocument document) {
    return ids.of(document);
  }

  @Override
  protected void push(RawBsonDocument document, MapSink sink) {
    decoder.push(document, sink);
  }

  @Override
  protected void release() throws IOException {
    try (ConnectionPool<MongoClient>.Loan last = client;
        DocumentSorter spilled = sorter;
        MongoCursor<RawBsonDocument> first = cursor) {
      cursor = null;
    }
  }
}
