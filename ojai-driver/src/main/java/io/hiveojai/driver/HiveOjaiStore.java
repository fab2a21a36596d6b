package io.hiveojai.driver;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.query.CompiledQuery;
import io.hiveojai.driver.query.ConditionBuilder;
import io.hiveojai.driver.query.TableQueryResult;
import io.hiveojai.driver.query.TrackedWrites;
import io.hiveojai.driver.write.OperationFactory;
import io.hiveojai.driver.write.WriteOperation;
import io.hiveojai.store.DocumentTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.FieldPath;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryResult;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.MultiOpException;
import org.ojai.store.exceptions.StoreException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One document table, as OJAI's DocumentStore. For one thread at a time. */
final class HiveOjaiStore extends WriteOverloads {
  /** When a write is committed. */
  enum Writing {
    AT_ONCE,
    BUFFERED
  }

  private static final Logger LOG = LoggerFactory.getLogger(HiveOjaiStore.class);
  private static final String STILL_BUFFERED =
      "Cannot flush. The buffered writes are kept, and the next flush applies each of them once,"
          + " so do not repeat them. ";

  private final DocumentTable table;
  private final Writing writing;
  private final Consumer<HiveOjaiStore> onClose;
  private final OperationBatch buffer;
  private final TrackedWrites tracked = new TrackedWrites();
  private boolean closed;

  HiveOjaiStore(
      OperationFactory operations,
      DocumentTable table,
      Writing writing,
      Consumer<HiveOjaiStore> onClose) {
    super(operations);
    this.table = table;
    this.writing = writing;
    this.onClose = onClose;
    buffer = newBatch();
  }

  private OperationBatch newBatch() {
    return new OperationBatch(table, operations::requireStorable);
  }

  @Override
  public QueryResult find(Query query) {
    CompiledQuery plan = new CompiledQuery(query);
    flush();
    return StoreCalls.run(() -> new TableQueryResult(table, plan));
  }

  @Override
  @Nullable Document findOne(Object id, Query query) {
    query.where(
        ConditionBuilder.newCondition()
            .in(FieldNames.ID, Collections.singletonList(operations.idOf(id))));
    try (QueryResult found = find(query)) {
      Iterator<Document> documents = found.iterator();
      return documents.hasNext() ? documents.next() : null;
    }
  }

  @Override
  void write(WriteOperation operation) {
    if (writing == Writing.AT_ONCE) {
      writeAlone(operation);
      return;
    }
    requireOpen();
    // A call that fails must not keep its write, as the caller may repeat it. So if the commit of a
    // full buffer fails, the next call tries again, and fails before it adds its own write.
    if (buffer.isFull()) {
      commitBuffer();
    }
    buffer.add(operation);
    if (buffer.isFull()) {
      try {
        buffer.commit();
      } catch (StoreException e) {
        LOG.warn("Cannot commit the buffered writes; the next call will try again.", e);
        return;
      }
      report(buffer.takeRejected());
    }
  }

  @Override
  boolean writeIf(QueryCondition condition, Object id, WriteOperation operation) {
    AtomicBoolean met = new AtomicBoolean();
    writeAlone(operations.onlyIf(condition, id, operation, met));
    return met.get();
  }

  private void writeAlone(WriteOperation operation) {
    flush();
    OperationBatch alone = newBatch();
    alone.add(operation);
    for (FailedOp failure : alone.commitOrGiveUp()) {
      throw (OjaiException) failure.getException();
    }
  }

  @Override
  void writeAll(OperationFactory.Kind kind, DocumentStream documents, FieldPath key) {
    flush();
    OperationBatch batch = newBatch();
    List<FailedOp> failures = new ArrayList<>();
    Iterator<Document> unread = documents.iterator();
    for (boolean more = true; more && failures.isEmpty(); ) {
      Document document = null;
      try {
        more = unread.hasNext();
        if (more) {
          document = unread.next();
          batch.add(operations.withKey(kind, document, key));
        }
      } catch (OjaiException e) {
        failures.add(new FailedOp(document, e));
      }
      if (!more || !failures.isEmpty() || batch.isFull()) {
        failures.addAll(0, batch.commitOrGiveUp());
      }
    }
    report(failures);
  }

  @Override
  public void flush() {
    requireOpen();
    commitBuffer();
    report(buffer.takeRejected());
  }

  private void commitBuffer() {
    try {
      buffer.commit();
    } catch (WriteOutcomeUnknownException e) {
      throw new WriteOutcomeUnknownException(STILL_BUFFERED + e.getMessage(), e);
    } catch (StoreException e) {
      throw new StoreException(STILL_BUFFERED + e.getMessage(), e);
    }
  }

  private static void report(List<FailedOp> failures) {
    if (!failures.isEmpty()) {
      Exception first = failures.get(0).getException();
      throw new MultiOpException(
          failures.size() + " of the writes failed. The first: " + first.getMessage(),
          first,
          failures);
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("Cannot use a DocumentStore that has been closed.");
    }
  }

  @Override
  public boolean isReadOnly() {
    return !table.isWritable();
  }

  @Override
  public void beginTrackingWrites() {
    tracked.begin();
  }

  @Override
  public void beginTrackingWrites(String context) {
    TrackedWrites.check(context);
    tracked.begin();
  }

  @Override
  public String endTrackingWrites() {
    flush();
    return tracked.end();
  }

  @Override
  public void clearTrackedWrites() {
    tracked.end();
  }

  @Override
  public void close() {
    if (!closed) {
      try {
        report(buffer.commitOrGiveUp());
      } finally {
        closed = true;
        onClose.accept(this);
      }
    }
  }
}
