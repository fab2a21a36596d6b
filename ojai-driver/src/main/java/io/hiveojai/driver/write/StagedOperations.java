package io.hiveojai.driver.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies operations to one version of a table, and stages the results under one write id. A store
 * applies a write id only once, so {@link #commit} may be called any number of times.
 */
public final class StagedOperations {
  private static final Logger LOG = LoggerFactory.getLogger(StagedOperations.class);

  /** A smaller write adds no columns. It cannot tell common fields from map keys that are data. */
  private static final int INFERENCE_MINIMUM = 100;

  private final List<WriteOperation> operations;

  /** The operations that failed on their documents. They are left out of the write. */
  private Map<WriteOperation, OjaiException> rejected = new HashMap<>();

  private final DocumentTable table;
  private final WriteId write;

  /** The stored documents that the operations read, by id; null for one that is absent. */
  private final Map<ByteBuffer, byte @Nullable []> stored = new HashMap<>();

  private List<StagedPart> parts = Collections.emptyList();

  public StagedOperations(DocumentTable table, Collection<WriteOperation> operations)
      throws IOException {
    this.table = table;
    this.operations = new ArrayList<>(operations);
    operations.stream().filter(o -> o.reads).forEach(o -> stored.put(o.key(), null));
    WriteId fresh = new WriteId(UUID.randomUUID(), table.version());
    write = stored.isEmpty() ? fresh : fresh.havingRead();
  }

  /**
   * {@code requireStorable} takes an id and its fields, and throws if the store cannot hold them.
   */
  public void stage(BiConsumer<byte[], byte[]> requireStorable) throws IOException {
    read();
    OperationResults all = new OperationResults(operations, stored);
    try {
      stage(all);
    } catch (IOException e) {
      // The store may have refused one document. Checking each is slow, so it is done only now.
      OperationResults storable = new OperationResults(operations, stored, requireStorable);
      if (storable.rejected.keySet().equals(all.rejected.keySet())) {
        throw e;
      }
      stage(storable);
    }
  }

  public int operationCount() {
    return operations.size();
  }

  public Map<WriteOperation, OjaiException> rejected() {
    return Collections.unmodifiableMap(rejected);
  }

  public void rejectRemaining(OjaiException reason) {
    operations.forEach(operation -> rejected.putIfAbsent(operation, reason));
  }

  public void commit() throws IOException {
    if (!parts.isEmpty()) {
      table.commit(write, parts, CommitMode.UPSERT);
    }
  }

  /** Only for a write that is known not to be committed. */
  public void discard() {
    try {
      table.discard(write);
    } catch (IOException e) {
      LOG.warn("Cannot delete what was staged for {}; a later commit will.", write.uuid(), e);
    }
  }

  private void read() throws IOException {
    if (stored.isEmpty()) {
      return;
    }
    IdSet ids =
        IdSet.only(stored.keySet().stream().map(ByteBuffer::array).collect(Collectors.toList()));
    DocumentEncoder encoder = new DocumentEncoder();
    try (OrderedReader found =
        new OrderedReader(table, write.baseVersion(), Filter.of(ids), Projection.ALL)) {
      while (found.next()) {
        stored.put(ByteBuffer.wrap(found.id()), encoder.withoutId(found).toArray());
      }
    }
  }

  private void stage(OperationResults changes) throws IOException {
    rejected = changes.rejected;
    if (changes.documents.isEmpty()) {
      return;
    }
    Map<String, Shape> fields = fieldsOf(changes.documents.values());
    Editor editor =
        write.hasRead() && table.hasOtherWriters()
            ? new ReapplyingEditor(operations, stored, changes)
            : null;
    try (DocumentWriter documents =
            editor == null ? table.stage(write, fields) : table.stageEdits(write, fields, editor);
        DocumentWriter deletions =
            editor == null ? table.stageDeletions(write) : table.stageDeletions(write, editor)) {
      for (Map.Entry<ByteBuffer, byte @Nullable []> entry : changes.documents.entrySet()) {
        ByteBuilder id = ByteBuilder.of(ValueTrees.bytes(entry.getKey()));
        byte[] encoded = entry.getValue();
        (encoded == null ? deletions : documents)
            .put(id, encoded == null ? new ByteBuilder() : ByteBuilder.of(encoded));
      }
      parts = Arrays.asList(documents.finish(() -> {}), deletions.finish(() -> {}));
    }
  }

  private static Map<String, Shape> fieldsOf(Collection<byte @Nullable []> documents) {
    SchemaInference inference = SchemaInference.ofDocuments();
    DocumentDecoder decoder = new DocumentDecoder();
    int count = 0;
    for (byte[] fields : documents) {
      if (fields != null && count++ < 10 * INFERENCE_MINIMUM) {
        decoder.pushFields(fields, 0, fields.length, inference.putMap());
      }
    }
    return count < INFERENCE_MINIMUM ? Collections.emptyMap() : inference.commonFields();
  }
}
