package io.hiveojai.store.hbase.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.sort.DocumentSorter;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts one task's documents into a part: in memory if they are few, and else on local disk. */
public final class HBasePartWriter implements DocumentWriter {
  private static final int ROWS_BETWEEN_HEARTBEATS = 1 << 16;

  private final HBaseTableClient client;
  private final WriteId write;
  private final HBasePart.Kind kind;
  private final long memoryBytes;
  private final List<KeyedDocument> buffered = new ArrayList<>();
  private long bytes;
  private @Nullable DocumentSorter sorter;

  public HBasePartWriter(
      HBaseTableClient client, WriteId write, HBasePart.Kind kind, long memoryBytes) {
    this.client = client;
    this.write = write;
    this.kind = kind;
    this.memoryBytes = memoryBytes;
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    String problem = HBaseLayout.problemWithSize(fields.length());
    if (problem != null) {
      throw client.table.refusal(
          "write", client.table.document(id.toArray()) + " " + problem + ".");
    }
    if (sorter != null) {
      sorter.add(0, id, fields);
      return;
    }
    KeyedDocument document = new KeyedDocument(id.toArray(), fields.toArray());
    buffered.add(document);
    bytes += document.bytes();
    if (bytes > memoryBytes) {
      sorter = new DocumentSorter();
      for (KeyedDocument entry : buffered) {
        sorter.add(0, ByteBuilder.of(entry.id()), ByteBuilder.of(entry.fields()));
      }
      buffered.clear();
    }
  }

  @Override
  public StagedPart finish(Runnable heartbeat) throws IOException {
    // A part that stays in memory gets its timestamp from the commit.
    long timestamp =
        sorter == null ? CellTimestamps.lowest(write) : CellTimestamps.forFiles(client, write);
    try (HBasePartBuilder builder =
        new HBasePartBuilder(client, write, kind, timestamp, memoryBytes)) {
      for (KeyedDocument entry : KeyedDocument.latestOf(buffered).values()) {
        builder.add(entry.id(), entry.fields());
      }
      if (sorter != null) {
        sorter.drain(
            (bucket, id, fields) -> {
              if (builder.add(id, fields) % ROWS_BETWEEN_HEARTBEATS == 0) {
                heartbeat.run();
              }
            });
      }
      return new StagedPart(builder.finish().encode());
    }
  }

  @Override
  public void close() throws IOException {
    if (sorter != null) {
      sorter.close();
    }
  }
}
