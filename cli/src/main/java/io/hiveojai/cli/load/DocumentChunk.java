package io.hiveojai.cli.load;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.function.IOBiConsumer;
import java.io.IOException;
import java.util.Arrays;

/** A batch of encoded documents in one array, to be passed to another thread. */
final class DocumentChunk {
  private final ByteBuilder bytes;
  private int[] ends = new int[256];
  private int size;

  /** The chunk grows beyond this capacity when it must. */
  DocumentChunk(int capacity) {
    bytes = new ByteBuilder(capacity);
  }

  void add(ByteBuilder id, ByteBuilder fields) {
    ends = size < ends.length ? ends : Arrays.copyOf(ends, 2 * size);
    bytes.write(id.array(), 0, id.length());
    ends[size++] = bytes.length();
    bytes.write(fields.array(), 0, fields.length());
    ends[size++] = bytes.length();
  }

  int bytes() {
    return bytes.length();
  }

  int documents() {
    return size / 2;
  }

  void forEach(IOBiConsumer<ByteBuilder, ByteBuilder> action) throws IOException {
    ByteBuilder id = new ByteBuilder();
    ByteBuilder fields = new ByteBuilder();
    for (int i = 0, start = 0; i < size; start = ends[i + 1], i += 2) {
      id.clear();
      id.write(bytes.array(), start, ends[i] - start);
      fields.clear();
      fields.write(bytes.array(), ends[i], ends[i + 1] - ends[i]);
      action.accept(id, fields);
    }
  }
}
