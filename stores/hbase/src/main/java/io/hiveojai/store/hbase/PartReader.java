package io.hiveojai.store.hbase;

import io.hiveojai.function.IOBiConsumer;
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

/** Reads a part back: all of it, or the documents of ascending ids. */
final class PartReader implements Closeable {
  private final HBaseTable table;
  private final Part part;
  private final Iterator<Path> files;
  private int entry;
  private HFile.@Nullable Reader file;
  private @Nullable HFileScanner scanner;

  PartReader(HBaseTable table, Part part) {
    this.table = table;
    this.part = part;
    files = part.files.iterator();
  }

  void forEach(IOBiConsumer<byte[], byte[]> receiver) throws IOException {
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

  /** The fields of the id, which is higher than any asked for before; null if the part lacks it. */
  byte @Nullable [] find(byte[] id) throws IOException {
    for (; entry < part.entries.size(); entry++) {
      int order = IdRange.compare(part.entries.get(entry).id(), id);
      if (order >= 0) {
        return order == 0 ? part.entries.get(entry).fields() : null;
      }
    }
    while (files.hasNext()
        && (file == null || IdRange.compare(file.getLastRowKey().orElse(Layout.NONE), id) < 0)) {
      openNext();
    }
    // This leads to the last cell at or before the end of the row.
    if (scanner == null
        || scanner.reseekTo(PrivateCellUtil.createLastOnRow(new KeyValue(id, 0L))) < 0
        || !scanner.isSeeked()) {
      return null;
    }
    Cell cell = scanner.getCell();
    return CellUtil.matchingRows(cell, id) ? CellUtil.cloneValue(cell) : null;
  }

  /** Fails if this process lacks the codec or the key that a task wrote the part's files with. */
  static void requireReadable(HBaseTable table, Part part) throws IOException {
    if (part.isInFiles()) {
      try (PartReader reader = new PartReader(table, part)) {
        reader.openNext();
      } catch (IOException | RuntimeException | LinkageError e) {
        Link.rethrowOutOfMemory(e);
        throw table.refusal(
            "write", "the staged file " + part.files.get(0) + " cannot be read: " + Link.reason(e));
      }
    }
  }

  private HFileScanner openNext() throws IOException {
    close();
    Path path = files.next();
    scanner =
        table.store.link.call(
            connection -> {
              Configuration conf = connection.getConfiguration();
              file =
                  HFile.createReader(
                      table.staging.fileSystemOf(path), path, CacheConfig.DISABLED, true, conf);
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
