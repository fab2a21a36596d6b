package io.hiveojai.store.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Writes and reads documents by id in their binary encoding. Equal bytes mean that the keys have
 * the same order and the values the same types and bits.
 */
public final class Encoded {
  private Encoded() {}

  public static ByteBuffer of(Map<String, Object> fields) {
    return ByteBuffer.wrap(Trees.encode(fields).toArray());
  }

  public static StagedPart stage(DocumentWriter writer, Map<String, ByteBuffer> documents)
      throws IOException {
    try (writer) {
      for (Map.Entry<String, ByteBuffer> document : documents.entrySet()) {
        writer.put(
            ByteBuilder.of(document.getKey().getBytes(UTF_8)),
            ByteBuilder.of(document.getValue().array()));
      }
      return writer.finish(() -> {});
    }
  }

  public static void upsert(DocumentTable table, Map<String, ByteBuffer> documents)
      throws IOException {
    WriteId write = new WriteId(UUID.randomUUID(), table.version());
    table.commit(write, List.of(stage(table.stage(write, Map.of()), documents)), CommitMode.UPSERT);
  }

  /** Reads one document at a time, and checks that each split gives them in id order. */
  public static Map<String, ByteBuffer> read(
      DocumentTable table, List<Split> splits, Projection projection) throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (Split split : splits) {
      try (DocumentReader reader = table.read(split, projection)) {
        for (byte[] last = {}; reader.next(); last = reader.id()) {
          assertThat(IdRange.compare(last, reader.id()) < 0).as("ids are in order").isTrue();
          add(documents, reader.id(), reader::push);
        }
      }
    }
    return documents;
  }

  public static Map<String, ByteBuffer> readInBatches(
      DocumentTable table, List<Split> splits, Projection projection, int limit)
      throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (Split split : splits) {
      try (DocumentReader reader = table.read(split, projection)) {
        for (List<BatchSlice> batch; !(batch = reader.nextBatch(limit)).isEmpty(); ) {
          BitSet places = new BitSet();
          int before = documents.size();
          for (BatchSlice slice : batch) {
            for (int i = 0; i < slice.rows().size(); i++) {
              int row = slice.rows().from(i);
              places.set(slice.rows().to(i));
              add(documents, slice.documents().id(row), sink -> slice.documents().push(row, sink));
            }
          }
          assertThat(places.nextClearBit(0))
              .isEqualTo(documents.size() - before)
              .isLessThanOrEqualTo(limit);
        }
      }
    }
    return documents;
  }

  /** Names the first document that differs, as both maps may be too large to print. */
  public static void assertSame(
      Map<String, ByteBuffer> found, Map<String, ByteBuffer> expected, String place) {
    if (!found.equals(expected)) {
      Set<String> ids = new TreeSet<>(expected.keySet());
      ids.addAll(found.keySet());
      ids.removeIf(id -> Objects.equals(found.get(id), expected.get(id)));
      String id = ids.iterator().next();
      throw new AssertionError(
          String.format(
              "%s: %d documents differ. %s is %s instead of %s",
              place, ids.size(), id, show(found.get(id)), show(expected.get(id))));
    }
  }

  public static Map<String, Object> decode(ByteBuffer document) {
    Map<String, Object> fields = new LinkedHashMap<>();
    new DocumentDecoder().pushFields(document.array(), 0, document.limit(), TreeSink.into(fields));
    return fields;
  }

  private static String show(ByteBuffer document) {
    return document == null ? "absent" : decode(document).toString();
  }

  private static void add(
      Map<String, ByteBuffer> documents, byte[] id, DocumentSource<IOException> document)
      throws IOException {
    ByteBuffer fields = ByteBuffer.wrap(new DocumentEncoder().withoutId(document).toArray());
    if (documents.put(new String(id, UTF_8), fields) != null) {
      throw new AssertionError(new String(id, UTF_8) + " was read twice");
    }
  }
}
