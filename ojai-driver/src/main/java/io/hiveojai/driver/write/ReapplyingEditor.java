package io.hiveojai.driver.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.write.Editor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies a document's operations again if another program has changed it since it was read.
 * Starting the whole write over would never end beside a program that keeps changing the document.
 */
final class ReapplyingEditor implements Editor {
  /** With more fields than this, comparing the whole document is cheaper. */
  private static final int MOST_DEPENDENCIES = 64;

  private final Map<ByteBuffer, List<WriteOperation>> operationsById;
  private final Map<ByteBuffer, byte @Nullable []> read;
  private final OperationResults planned;
  private final List<List<String>> dependencies;

  ReapplyingEditor(
      List<WriteOperation> operations,
      Map<ByteBuffer, byte @Nullable []> read,
      OperationResults planned) {
    this.read = read;
    this.planned = planned;
    operationsById = operations.stream().collect(Collectors.groupingBy(WriteOperation::key));
    dependencies =
        operations.stream()
            .flatMap(operation -> operation.fields.stream())
            .distinct()
            .map(Collections::singletonList)
            .collect(Collectors.toList());
  }

  @Override
  public List<List<String>> dependencies() {
    return dependencies.size() > MOST_DEPENDENCIES ? Editor.super.dependencies() : dependencies;
  }

  @Override
  public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given)
      throws ConflictException {
    ByteBuffer key = ByteBuffer.wrap(id);
    byte[] now = stored == null ? null : stored.toArray();
    if (!read.containsKey(key) || Arrays.equals(read.get(key), now)) {
      return given;
    }
    List<WriteOperation> operations = Objects.requireNonNull(operationsById.get(key));
    OperationResults again = new OperationResults(operations, Collections.singletonMap(key, now));
    byte[] result = again.documents.getOrDefault(key, now);
    // The staged write cannot change between a put and a deletion, or change which operations it
    // rejects. Then the whole write has to start over.
    if ((result == null) != (planned.documents.get(key) == null)
        || operations.stream()
            .anyMatch(o -> again.rejected.containsKey(o) != planned.rejected.containsKey(o))) {
      throw new ConflictException(ConflictException.reason("a document"));
    }
    return result == null ? given : ByteBuilder.of(result);
  }
}
