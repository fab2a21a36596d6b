package io.hiveojai.store.hbase;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts one task's documents into a part. */
final class PartWriter implements DocumentWriter {
  private static final int ROWS_BETWEEN_HEARTBEATS = 1 << 16;

  private final HBaseTable table;
  private final WriteId write;
  private final Part.Kind kind;
  private final long memoryBytes;
  private final List<KeyedDocument> few = new ArrayList<>();
  private long bytes;
  private @Nullable DocumentSorter many;

  PartWriter(HBaseTable table, WriteId write, Part.Kind kind, long memoryBytes) {
    this.table = table;
    this.write = write;
    this.kind = kind;
    this.memoryBytes = memoryBytes;
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    String problem = Layout.problemWithSize(fields.length());
    if (problem != null) {
      throw table.refusal("write", table.document(id.toArray()) + " " + problem + ".");
    }
    if (many != null) {
      many.add(0, id, fields);
      return;
    }
    few.add(new KeyedDocument(id.toArray(), fields.toArray()));
    bytes += few.get(few.size() - 1).bytes();
    if (bytes > memoryBytes) {
      many = new DocumentSorter();
      for (KeyedDocument entry : few) {
        many.add(0, ByteBuilder.of(entry.id()), ByteBuilder.of(entry.fields()));
      }
      few.clear();
    }
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    // A part that stays in memory gets its timestamp from the commit.
    long stamp = many == null ? Stamps.lowest(write) : Stamps.forFiles(table, write);
    try (Run run = new Run(table, write, kind, stamp, memoryBytes)) {
      for (KeyedDocument entry : KeyedDocument.latestOf(few).values()) {
        run.add(entry.id(), entry.fields());
      }
      if (many != null) {
        many.drain(
            (bucket, id, fields) -> {
              if (run.add(id, fields) % ROWS_BETWEEN_HEARTBEATS == 0) {
                heartbeat.run();
              }
            });
      }
      return new StagedPart(run.finish().encode());
    }
  }

  @Override
  public void close() throws IOException {
    if (many != null) {
      many.close();
    }
  }
}
