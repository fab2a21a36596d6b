package io.hiveojai.store.mongodb.commit;

import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.server.CommitLease;
import io.hiveojai.store.server.ConnectionPool;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * Keeps a committer that was paused from writing after another process has taken over its lease.
 *
 * <p>On a replica set or a sharded cluster, writes run in transactions that also write the table's
 * catalog entry, on the condition that the commit state is unchanged. On a standalone server, and
 * for $merge anywhere, each statement carries a deadline and fails if it arrives later.
 *
 * <p>The fence also records the commit's progress, so that whoever takes over repeats no write.
 */
final class WriteFence {
  /** Even under a very short lease, a statement needs time to reach a busy server. */
  private static final long SHORTEST_MILLIS = 1000;

  private static final int PART_SHIFT = 40;

  private static final TransactionOptions LATEST =
      TransactionOptions.builder()
          .readPreference(ReadPreference.primary())
          .readConcern(ReadConcern.LOCAL)
          .build();

  /** Whether the server is a mongos. */
  final boolean isRouter;

  final boolean hasTransactions;

  private final CollectionTable table;
  private final MongoDatabase database;
  private final WriteId write;
  private final CommitLease lease;
  private long serverMillis;
  private long askedNanos;
  private long lastDeadline;

  /** The current part's index in the high bits, and its applied documents in the low ones. */
  private long progress;

  WriteFence(CollectionTable table, MongoDatabase database, WriteId write, CommitLease lease)
      throws IOException {
    this.table = table;
    this.database = database;
    this.write = write;
    this.lease = lease;
    progress = lease.isTakenOver() ? table.listNow(database).progressOf(write) : 0;
    BsonDocument server = readClock();
    isRouter = new BsonString("isdbgrid").equals(server.get("msg"));
    hasTransactions = isRouter || server.containsKey("setName");
  }

  private BsonDocument readClock() {
    BsonDocument server =
        database.runCommand(new BsonDocument("hello", new BsonInt32(1)), BsonDocument.class);
    serverMillis = server.getDateTime("localTime").getValue();
    askedNanos = System.nanoTime();
    return server;
  }

  /** An expression that is true, by the server's own clock, only while no one can take over. */
  BsonValue deadline() throws IOException {
    long now = serverMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - askedNanos);
    lease.confirm();
    lastDeadline = now + Math.max(SHORTEST_MILLIS, lease.safeTime().toMillis());
    return WriteGuard.call("$lt", new BsonString("$$NOW"), new BsonDateTime(lastDeadline));
  }

  /** Renews the lease after a statement may have missed its deadline. Fails if it is lost. */
  void renew() throws IOException {
    lease.advanceTo(lease.step());
    readClock();
  }

  /** As {@link #renew}, but only if the last deadline has passed. */
  void renewIfLate() throws IOException {
    readClock();
    if (serverMillis >= lastDeadline) {
      lease.advanceTo(lease.step());
    }
  }

  /**
   * Runs writes that return how many documents are done, and returns that number. It is 0 if their
   * transaction met another writer.
   */
  int run(IOFunction<ClientSession, Integer> writes) throws IOException {
    return run(writes, done -> progress);
  }

  /** As {@link #run(IOFunction)}, and adds the documents that are done to the progress. */
  int advance(IOFunction<ClientSession, Integer> writes) throws IOException {
    return run(writes, done -> progress + done);
  }

  private int run(IOFunction<ClientSession, Integer> writes, IntToLongFunction position)
      throws IOException {
    try (ConnectionPool<MongoClient>.Loan client = table.connector.borrow();
        ClientSession session = client.get().startSession()) {
      int done =
          hasTransactions
              ? lease.withoutRenewal(() -> inTransaction(session, writes, position))
              : writes.apply(session);
      long reached = position.applyAsLong(done);
      // The journal keeps writes in order, so the progress need not wait for the disk.
      MongoDatabase quick = database.withWriteConcern(WriteConcern.W1);
      while (!hasTransactions
          && reached != progress
          && !lease.withoutRenewal(() -> saveProgress(quick, session, reached))) {
        renew();
      }
      progress = reached;
      return done;
    }
  }

  private int inTransaction(
      ClientSession session, IOFunction<ClientSession, Integer> writes, IntToLongFunction position)
      throws IOException {
    session.startTransaction(LATEST);
    try {
      int done = writes.apply(session);
      if (saveProgress(database, session, position.applyAsLong(done))) {
        session.commitTransaction();
        return done;
      }
    } catch (MongoException e) {
      if (!MongoErrors.isTransient(e)) {
        throw e;
      }
      return 0;
    }
    session.abortTransaction();
    renew();
    return 0;
  }

  private boolean saveProgress(MongoDatabase through, ClientSession session, long position) {
    return table
        .catalog(through)
        .recordProgress(session, table.uuid(), lease.state(), write, position);
  }

  /** Moves the progress to a part, unless it is there or beyond. */
  void startPart(int part) {
    progress = Math.max(progress, (long) part << PART_SHIFT);
  }

  /** How many of a part's documents are applied. For a finished part it exceeds their number. */
  long appliedOf(int part) {
    return Math.max(0, progress - ((long) part << PART_SHIFT));
  }

  /** Whether the commit has gone on to a later part. */
  boolean isPast(int part) {
    return progress >> PART_SHIFT > part;
  }
}
