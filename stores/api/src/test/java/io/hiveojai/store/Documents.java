package io.hiveojai.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes and reads a table in terms of {@link Trees}. */
public record Documents(DocumentTable table, Map<String, Shape> fields) {
  public WriteId begin() throws IOException {
    return new WriteId(UUID.randomUUID(), table.version());
  }

  public StagedPart stage(WriteId write, List<Map<String, Object>> documents) throws IOException {
    return stage(table.stage(write, fields), documents);
  }

  /** Stages the deletion of the documents' ids. */
  public StagedPart delete(WriteId write, List<Map<String, Object>> documents) throws IOException {
    return stage(table.stageDeletions(write), documents);
  }

  public static StagedPart stage(DocumentWriter writer, List<Map<String, Object>> documents)
      throws IOException {
    try (writer) {
      for (Map<String, Object> document : documents) {
        Map<String, Object> rest = new LinkedHashMap<>(document);
        Object id = rest.remove(FieldNames.ID);
        byte[] bytes = id instanceof String text ? text.getBytes(UTF_8) : ((ByteBuffer) id).array();
        ByteBuilder key = new ByteBuilder();
        key.write(bytes, 0, bytes.length);
        writer.put(key, Trees.encode(rest));
      }
      return writer.finish(() -> {});
    }
  }

  public void write(CommitMode mode, List<Map<String, Object>> documents) throws IOException {
    WriteId write = begin();
    table.commit(write, List.of(stage(write, documents)), mode);
  }

  public void upsert(List<Map<String, Object>> documents) throws IOException {
    write(CommitMode.UPSERT, documents);
  }

  public List<Map<String, Object>> readAll() throws IOException {
    return read(table.version(), Filter.ALL, Projection.ALL);
  }

  public List<Map<String, Object>> read(long version, Filter filter, Projection projection)
      throws IOException {
    return read(table.planSplits(version, filter, Long.MAX_VALUE), projection);
  }

  /** Stages a full compaction. */
  public List<StagedPart> compact(WriteId write, long splitBytes) throws IOException {
    List<StagedPart> parts = new ArrayList<>();
    for (Split split : table.planCompaction(splitBytes)) {
      parts.add(table.compact(write, split, () -> {}));
    }
    return parts;
  }

  public List<Map<String, Object>> read(List<Split> splits, Projection projection)
      throws IOException {
    List<Map<String, Object>> documents = new ArrayList<>();
    for (Split split : splits) {
      try (DocumentReader reader = table.read(split, projection)) {
        while (reader.next()) {
          Map<String, Object> document = new LinkedHashMap<>();
          reader.push(TreeSink.into(document));
          documents.add(document);
        }
      }
    }
    return documents;
  }
}
