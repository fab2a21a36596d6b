package io.hiveojai.driver;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentDecoder;
import io.hiveojai.document.DocumentEncoder;
import io.hiveojai.document.Projection;
import io.hiveojai.document.Shape;
import io.hiveojai.document.Survey;
import io.hiveojai.driver.tree.Trees;
import io.hiveojai.store.CommitMode;
import io.hiveojai.store.ConflictException;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.Editor;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdRange;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.UnfinishedCommitException;
import io.hiveojai.store.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.StoreException;

/** Writes that are committed together. One that fails does not hold up the others. */
final class Batch {
  private static final int MOST_OPERATIONS = 100_000;
  private static final long MOST_BYTES = 16 << 20;

  /** Fewer documents do not tell fields from keys that are data, so they add no columns. */
  private static final int SURVEYED = 100;

  private static final int LONGEST_PAUSE_MILLIS = 200;

  private final DocumentTable table;
  private final List<Operation> operations = new ArrayList<>();
  private long bytes;

  Batch(DocumentTable table) {
    this.table = table;
  }

  void add(Operation operation) {
    operations.add(operation);
    bytes += operation.bytes;
  }

  boolean isFull() {
    return operations.size() >= MOST_OPERATIONS || bytes >= MOST_BYTES;
  }

  /** Returns the writes that their documents did not allow. After an IOException all are kept. */
  List<FailedOp> commit() throws IOException {
    List<FailedOp> failures = new ArrayList<>();
    // Each conflict means that another writer got through, so all of them make progress together.
    for (int tries = 1; !operations.isEmpty(); tries++) {
      WriteId fresh = new WriteId(UUID.randomUUID(), table.version());
      WriteId write =
          operations.stream().anyMatch(operation -> operation.reads) ? fresh.havingRead() : fresh;
      failures.clear();
      try {
        Map<ByteBuffer, byte[]> stored = read(write.baseVersion());
        publish(write, stored, apply(stored, failures));
        operations.clear();
        bytes = 0;
      } catch (UnfinishedCommitException e) {
        operations.clear();
        bytes = 0;
        throw new StoreException(e.getMessage(), e);
      } catch (ConflictException overtaken) {
        table.discard(write);
        long longest = TimeUnit.MILLISECONDS.toNanos(Math.min(LONGEST_PAUSE_MILLIS, 10L * tries));
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longest));
      }
    }
    return failures;
  }

  /** As {@link #commit}, but a failure of the store is one of every write. */
  List<FailedOp> commitOrFail() {
    try {
      return commit();
    } catch (IOException e) {
      StoreException failure = new StoreException(e.getMessage(), e);
      return operations.stream()
          .map(operation -> new FailedOp(operation.given, failure))
          .collect(Collectors.toList());
    }
  }

  /** The documents to write, by id; null for one to delete. */
  private Map<ByteBuffer, byte @Nullable []> apply(
      Map<ByteBuffer, byte[]> stored, List<FailedOp> failures) {
    Map<ByteBuffer, byte @Nullable []> changed = new LinkedHashMap<>();
    for (Operation operation : operations) {
      ByteBuffer id = ByteBuffer.wrap(operation.id);
      byte[] before = changed.getOrDefault(id, stored.get(id));
      try {
        byte[] after = operation.effect.on(before);
        if (!operation.reads || !Arrays.equals(after, before)) {
          changed.put(id, after);
        }
      } catch (OjaiException e) {
        failures.add(new FailedOp(operation.given, e));
      }
    }
    return changed;
  }

  private Map<ByteBuffer, byte[]> read(long version) throws IOException {
    List<IdRange> ids =
        operations.stream()
            .filter(o -> o.reads)
            .map(o -> IdRange.only(o.id))
            .collect(Collectors.toList());
    Map<ByteBuffer, byte[]> stored = new HashMap<>();
    if (!ids.isEmpty()) {
      DocumentEncoder encoder = new DocumentEncoder();
      try (OrderedReader found =
          new OrderedReader(table, version, Filter.of(IdSet.of(ids)), Projection.ALL)) {
        while (found.next()) {
          stored.put(ByteBuffer.wrap(found.id()), encoder.withoutId(found).toArray());
        }
      }
    }
    return stored;
  }

  private void publish(
      WriteId write, Map<ByteBuffer, byte[]> stored, Map<ByteBuffer, byte @Nullable []> changed)
      throws IOException {
    if (changed.isEmpty()) {
      return;
    }
    Map<String, Shape> fields = fieldsOf(changed.values());
    try (DocumentWriter documents =
            write.hasRead() && table.hasOtherWriters()
                ? table.stageEdits(write, fields, unlessChanged(stored))
                : table.stage(write, fields);
        DocumentWriter deletions = table.stageDeletions(write)) {
      for (Map.Entry<ByteBuffer, byte @Nullable []> entry : changed.entrySet()) {
        ByteBuilder id = ByteBuilder.of(Trees.bytes(entry.getKey()));
        byte[] encoded = entry.getValue();
        (encoded == null ? deletions : documents)
            .put(id, encoded == null ? new ByteBuilder() : ByteBuilder.of(encoded));
      }
      table.commit(
          write,
          Arrays.asList(documents.finish(() -> {}), deletions.finish(() -> {})),
          CommitMode.UPSERT);
    }
  }

  private Editor unlessChanged(Map<ByteBuffer, byte[]> read) {
    Set<ByteBuffer> ids =
        operations.stream()
            .filter(o -> o.reads)
            .map(o -> ByteBuffer.wrap(o.id))
            .collect(Collectors.toSet());
    return (id, stored, given) -> {
      ByteBuffer key = ByteBuffer.wrap(id);
      if (ids.contains(key)
          && !Arrays.equals(read.get(key), stored == null ? null : stored.toArray())) {
        throw new ConflictException(ConflictException.reason("a document"));
      }
      return given;
    };
  }

  private static Map<String, Shape> fieldsOf(Collection<byte @Nullable []> documents) {
    Survey survey = Survey.ofDocuments();
    DocumentDecoder decoder = new DocumentDecoder();
    int count = 0;
    for (byte[] fields : documents) {
      if (fields != null && count++ < 10 * SURVEYED) {
        decoder.pushFields(fields, 0, fields.length, survey.putMap());
      }
    }
    return count < SURVEYED ? Collections.emptyMap() : survey.commonFields();
  }
}
