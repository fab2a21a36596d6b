package io.hiveojai.store.hbase.write;

import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.WriteId;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.regionserver.HStoreFile;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Builds a part from documents that come in id order. Once they exceed a size, it moves them from
 * memory to HFiles, one for each region.
 */
public final class HBasePartBuilder implements Closeable {
  private final HBaseTableClient client;
  private final WriteId write;
  private final long memoryBytes;
  private final HBasePart part;
  private final KeyValue.Type type;
  private long bytesInMemory;
  private @Nullable Deque<byte[]> bounds;
  private @Nullable HFileFormat format;
  private @Nullable StoreFileWriter file;

  public HBasePartBuilder(
      HBaseTableClient client,
      WriteId write,
      HBasePart.Kind kind,
      long timestamp,
      long memoryBytes) {
    this.client = client;
    this.write = write;
    this.memoryBytes = memoryBytes;
    part = new HBasePart(kind, timestamp);
    type = kind == HBasePart.Kind.DELETIONS ? KeyValue.Type.DeleteColumn : KeyValue.Type.Put;
  }

  /** Copies a part with another timestamp. Its files fit the regions that the table has now. */
  public static HBasePart copyOf(
      HBasePart part, HBaseTableClient client, WriteId write, long timestamp, long memoryBytes)
      throws IOException {
    try (HBasePartBuilder builder =
            new HBasePartBuilder(client, write, part.kind, timestamp, memoryBytes);
        HBasePartReader reader = new HBasePartReader(client, part)) {
      reader.forEach(builder::add);
      return builder.finish();
    }
  }

  /** Returns the number of documents added so far. */
  public long add(byte[] id, byte[] given) throws IOException {
    byte[] fields = part.kind == HBasePart.Kind.DELETIONS ? HBaseLayout.EMPTY : given;
    part.count(id, fields);
    if (bounds != null) {
      append(id, fields, bounds);
      return part.rows();
    }
    KeyedDocument document = new KeyedDocument(id, fields);
    part.entries.add(document);
    bytesInMemory += document.bytes();
    if (bytesInMemory > memoryBytes) {
      bounds = new ArrayDeque<>(client.regionBounds());
      for (KeyedDocument entry : part.entries) {
        append(entry.id(), entry.fields(), bounds);
      }
      part.entries.clear();
    }
    return part.rows();
  }

  public HBasePart finish() throws IOException {
    close();
    return part;
  }

  private void append(byte[] id, byte[] fields, Deque<byte[]> ahead) throws IOException {
    while (!ahead.isEmpty() && IdRange.compare(id, ahead.element()) >= 0) {
      ahead.remove();
      close();
    }
    if (file == null) {
      format = format == null ? HFileFormat.forStaging(client) : format;
      Path path = client.staging.newFile(write);
      part.files.add(path);
      file = format.newWriter(path);
    }
    file.append(
        new KeyValue(id, HBaseLayout.DOCUMENTS, HBaseLayout.EMPTY, part.timestamp, type, fields));
  }

  @Override
  public void close() throws IOException {
    StoreFileWriter open = file;
    file = null;
    if (open != null) {
      open.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(System.currentTimeMillis()));
      open.appendTrackedTimestampsToMetadata();
      // Closing an encrypted file loads HBase's cipher through the thread's class loader.
      HBaseConnector.inOwnLoader(
          () -> {
            open.close();
            return open;
          });
      client.staging.makeReadable(open.getPath());
    }
  }
}
