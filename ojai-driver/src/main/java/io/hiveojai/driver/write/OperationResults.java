package io.hiveojai.driver.write;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;

/** The outcome of applying operations, in order, to stored documents. */
final class OperationResults {
  /** The new fields by id, or null for a document to delete. */
  final Map<ByteBuffer, byte @Nullable []> documents = new LinkedHashMap<>();

  /** The operations that failed, such as an insert of an id that exists. They change nothing. */
  final Map<WriteOperation, OjaiException> rejected = new LinkedHashMap<>();

  OperationResults(List<WriteOperation> operations, Map<ByteBuffer, byte @Nullable []> stored) {
    this(operations, stored, (id, fields) -> {});
  }

  /** {@code check} is shown the id and fields of each result, and throws to reject it. */
  OperationResults(
      List<WriteOperation> operations,
      Map<ByteBuffer, byte @Nullable []> stored,
      BiConsumer<byte[], byte[]> check) {
    for (WriteOperation operation : operations) {
      ByteBuffer id = operation.key();
      byte[] before = documents.getOrDefault(id, stored.get(id));
      try {
        byte[] after = operation.effect.on(before);
        if (!operation.reads || !Arrays.equals(after, before)) {
          if (after != null) {
            check.accept(operation.id, after);
          }
          documents.put(id, after);
        }
      } catch (OjaiException e) {
        rejected.put(operation, e);
      }
    }
  }
}
