package io.hiveojai.store.hbase;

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

/** Makes a part of what comes in id order. Past a size it writes HFiles, one for each region. */
final class Run implements Closeable {
  private final HBaseTable table;
  private final WriteId write;
  private final long memoryBytes;
  private final Part part;
  private final KeyValue.Type type;
  private long held;
  private @Nullable Deque<byte[]> bounds;
  private @Nullable FileFormat format;
  private @Nullable StoreFileWriter file;

  Run(HBaseTable table, WriteId write, Part.Kind kind, long stamp, long memoryBytes) {
    this.table = table;
    this.write = write;
    this.memoryBytes = memoryBytes;
    part = new Part(kind, stamp);
    type = kind == Part.Kind.DELETIONS ? KeyValue.Type.DeleteColumn : KeyValue.Type.Put;
  }

  /** The same documents with another timestamp, in files that fit today's regions. */
  static Part copyOf(Part part, HBaseTable table, WriteId write, long stamp, long memoryBytes)
      throws IOException {
    try (Run run = new Run(table, write, part.kind, stamp, memoryBytes);
        PartReader reader = new PartReader(table, part)) {
      reader.forEach(run::add);
      return run.finish();
    }
  }

  /** Returns how many there are now. */
  long add(byte[] id, byte[] given) throws IOException {
    byte[] fields = part.kind == Part.Kind.DELETIONS ? Layout.NONE : given;
    part.count(id, fields);
    if (bounds != null) {
      append(id, fields, bounds);
      return part.rows;
    }
    part.entries.add(new KeyedDocument(id, fields));
    held += part.entries.get(part.entries.size() - 1).bytes();
    if (held > memoryBytes) {
      bounds = new ArrayDeque<>(table.regionBounds());
      for (KeyedDocument entry : part.entries) {
        append(entry.id(), entry.fields(), bounds);
      }
      part.entries.clear();
    }
    return part.rows;
  }

  Part finish() throws IOException {
    close();
    return part;
  }

  private void append(byte[] id, byte[] fields, Deque<byte[]> ahead) throws IOException {
    while (!ahead.isEmpty() && IdRange.compare(id, ahead.element()) >= 0) {
      ahead.remove();
      close();
    }
    if (file == null) {
      format = format == null ? FileFormat.forStaging(table) : format;
      Path path = table.staging.newFile(write);
      part.files.add(path);
      file = format.newWriter(path);
    }
    file.append(new KeyValue(id, Layout.DOCUMENTS, Layout.NONE, part.stamp, type, fields));
  }

  @Override
  public void close() throws IOException {
    StoreFileWriter open = file;
    file = null;
    if (open != null) {
      open.appendFileInfo(HStoreFile.BULKLOAD_TIME_KEY, Bytes.toBytes(System.currentTimeMillis()));
      open.appendTrackedTimestampsToMetadata();
      // Closing an encrypted file loads HBase's cipher.
      Link.inOwnLoader(
          () -> {
            open.close();
            return open;
          });
      table.staging.share(open.getPath());
    }
  }
}
