package io.hiveojai.store.hbase.write;

import io.hiveojai.function.IOBiConsumer;
import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.write.KeyedDocument;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.PrivateCellUtil;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileScanner;
import org.jspecify.annotations.Nullable;

/** Reads a part, either whole or by look-ups of ascending ids. */
public final class HBasePartReader implements Closeable {
  private final HBaseTableClient client;
  private final HBasePart part;
  private final Iterator<Path> files;
  private int entry;
  private HFile.@Nullable Reader file;
  private @Nullable HFileScanner scanner;

  public HBasePartReader(HBaseTableClient client, HBasePart part) {
    this.client = client;
    this.part = part;
    files = part.files.iterator();
  }

  public void forEach(IOBiConsumer<byte[], byte[]> receiver) throws IOException {
    for (KeyedDocument next : part.entries) {
      receiver.accept(next.id(), next.fields());
    }
    while (files.hasNext()) {
      HFileScanner cells = openNext();
      for (boolean more = cells.seekTo(); more; more = cells.next()) {
        Cell cell = cells.getCell();
        receiver.accept(CellUtil.cloneRow(cell), CellUtil.cloneValue(cell));
      }
    }
  }

  /** Returns the fields of the id, or null if the part lacks it. Ids must be asked for in order. */
  public byte @Nullable [] find(byte[] id) throws IOException {
    for (; entry < part.entries.size(); entry++) {
      int order = IdRange.compare(part.entries.get(entry).id(), id);
      if (order >= 0) {
        return order == 0 ? part.entries.get(entry).fields() : null;
      }
    }
    while (files.hasNext()
        && (file == null
            || IdRange.compare(file.getLastRowKey().orElse(HBaseLayout.EMPTY), id) < 0)) {
      openNext();
    }
    // The seek stops at the row's last cell, or at an earlier row's if the file lacks this one.
    if (scanner == null
        || scanner.reseekTo(PrivateCellUtil.createLastOnRow(new KeyValue(id, 0L))) < 0
        || !scanner.isSeeked()) {
      return null;
    }
    Cell cell = scanner.getCell();
    return CellUtil.matchingRows(cell, id) ? CellUtil.cloneValue(cell) : null;
  }

  /** Fails if this process lacks the codec or the key that a task wrote the part's files with. */
  public static void requireReadable(HBaseTableClient client, HBasePart part) throws IOException {
    if (part.isInFiles()) {
      try (HBasePartReader reader = new HBasePartReader(client, part)) {
        reader.openNext();
      } catch (IOException | RuntimeException | LinkageError e) {
        HBaseConnector.rethrowOutOfMemory(e);
        throw client.table.refusal(
            "write",
            "the staged file "
                + part.files.get(0)
                + " cannot be read: "
                + HBaseConnector.reason(e));
      }
    }
  }

  private HFileScanner openNext() throws IOException {
    close();
    Path path = files.next();
    scanner =
        client.connector.call(
            connection -> {
              Configuration conf = connection.getConfiguration();
              file =
                  HFile.createReader(
                      client.staging.fileSystemOf(path), path, CacheConfig.DISABLED, true, conf);
              return file.getScanner(conf, false, true);
            });
    return scanner;
  }

  @Override
  public void close() throws IOException {
    try (HFile.Reader last = file;
        HFileScanner first = scanner) {
      file = null;
      scanner = null;
    }
  }
}
