package io.hiveojai.driver.foreign;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.Value;
import org.ojai.base.DocumentStreamBase;
import org.ojai.store.DocumentMutation;
import org.ojai.store.QueryCondition;

/**
 * Sends documents that come in id order to a foreign table. An overwrite does not empty the table
 * first. It reads the old ids alongside and deletes those that are not written again, so an
 * interrupted overwrite has lost no document that it would have kept.
 */
final class ForeignSender implements Closeable {
  private static final int BATCH_BYTES = 4 << 20;
  private static final String IN_PART = " A part of the statement may have been written.";
  private static final String TOO_FINE = "holds a time finer than a millisecond, which OJAI cannot";

  private final ForeignTable table;
  private final ForeignConnection remote;
  private final @Nullable ForeignReader old;
  private final List<Document> documents = new ArrayList<>();
  private final List<Document> inserts = new ArrayList<>();
  private final List<Document> deletions = new ArrayList<>();
  private boolean hasOld;
  private long bytes;

  ForeignSender(ForeignTable table, CommitMode mode) throws IOException {
    this.table = table;
    remote = new ForeignConnection(table);
    old =
        mode == CommitMode.OVERWRITE
            ? new ForeignReader(table, ForeignTable.splitOf(IdSet.ALL), Projection.ALL)
            : null;
    hasOld = old != null && old.next();
  }

  /** Fails if OJAI cannot hold the document exactly. */
  static Document documentOf(ForeignTable table, byte[] id, byte[] fields) throws IOException {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put(FieldNames.ID, table.idOf(id));
    tree.putAll(ValueTrees.decode(fields));
    String field = inexactFieldOf(tree);
    if (field != null) {
      throw table.refusal(
          "write",
          String.format(
              "%s of %s %s. Round it, or write it as a STRING.",
              field, table.document(id), TOO_FINE));
    }
    return OjaiValues.toDocument(tree);
  }

  /** Why OJAI cannot hold the encoded fields; null if it can. */
  static @Nullable String problemWith(byte[] fields) {
    String field = inexactFieldOf(ValueTrees.decode(fields));
    return field == null ? null : field + " " + TOO_FINE;
  }

  private static @Nullable String inexactFieldOf(Map<String, Object> tree) {
    for (Map.Entry<String, Object> field : tree.entrySet()) {
      if (hasFineTime(field.getValue())) {
        return field.getKey();
      }
    }
    return null;
  }

  private static boolean hasFineTime(Object tree) {
    if (tree instanceof Map) {
      return inexactFieldOf(ValueTrees.map(tree)) != null;
    } else if (tree instanceof List) {
      return ValueTrees.list(tree).stream().anyMatch(ForeignSender::hasFineTime);
    }
    return tree instanceof Instant
        && !tree.equals(Instant.ofEpochMilli(((Instant) tree).toEpochMilli()));
  }

  /** Null fields delete the document. */
  void put(byte[] id, byte @Nullable [] fields, @Nullable ExpectedFields expected)
      throws IOException {
    deleteOldUpTo(id);
    if (expected != null && !expected.expectsNoDocument()) {
      changeIfUnchanged(id, fields, expected);
    } else if (fields != null) {
      (expected == null ? documents : inserts).add(documentOf(table, id, fields));
    } else if (expected == null) {
      deletions.add(documentOf(table, id, new byte[0]));
    }
    sendIfFull(id.length + (fields == null ? 0 : fields.length));
  }

  private void changeIfUnchanged(byte[] id, byte @Nullable [] fields, ExpectedFields expected)
      throws IOException {
    boolean met;
    try {
      Value key = OjaiValues.toValue(table.idOf(id));
      QueryCondition unchanged = expected.condition(remote.connection());
      if (fields == null) {
        met = remote.documents().checkAndDelete(key, unchanged);
      } else {
        DocumentMutation change = expected.mutationTo(fields, remote.connection());
        met = change == null || remote.documents().checkAndUpdate(key, unchanged, change);
      }
    } catch (RuntimeException e) {
      throw partialFailure(e);
    }
    if (!met) {
      throw table.refusal(
          "write",
          "another program changed the " + table.document(id) + " during the commit." + IN_PART);
    }
  }

  private IOException partialFailure(RuntimeException cause) {
    IOException failure = new IOException(table.failure("write", cause).getMessage() + IN_PART);
    // It is kept as suppressed, because Hive's clients show only the innermost cause.
    failure.addSuppressed(cause);
    return failure;
  }

  void finish() throws IOException {
    deleteOldUpTo(null);
    sendIfFull(BATCH_BYTES);
  }

  private void deleteOldUpTo(byte @Nullable [] id) throws IOException {
    while (old != null && hasOld && (id == null || IdRange.compare(old.id(), id) <= 0)) {
      if (!Arrays.equals(old.id(), id)) {
        deletions.add(documentOf(table, old.id(), new byte[0]));
        sendIfFull(old.id().length);
      }
      hasOld = old.next();
    }
  }

  private void sendIfFull(int added) throws IOException {
    // A Document object takes about 200 bytes besides its fields.
    bytes += added + 200;
    if (bytes < BATCH_BYTES) {
      return;
    }
    try {
      remote.documents().insertOrReplace(streamOf(documents));
      remote.documents().insert(streamOf(inserts));
      remote.documents().delete(streamOf(deletions));
      remote.documents().flush();
    } catch (RuntimeException e) {
      throw partialFailure(e);
    }
    documents.clear();
    inserts.clear();
    deletions.clear();
    bytes = 0;
  }

  private static DocumentStream streamOf(List<Document> documents) {
    return new DocumentStreamBase() {
      @Override
      protected Iterator<Document> iteratorDerived() {
        return documents.iterator();
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (ForeignReader last = old) {
      remote.close();
    }
  }
}
