package io.hiveojai.store.files.paimon;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.ParquetBatchSize;
import io.hiveojai.store.files.parquet.DocumentShredder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.KeyValue;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.RollingFileWriter;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Takes documents sorted by bucket and id, and writes one sorted run of files for each bucket. If
 * it is closed without {@link #finish}, it deletes them.
 */
public final class SortedRunWriter implements Closeable {
  /** A merging reader holds one row group of each run. */
  public static final long ROW_GROUP_BYTES = 16 << 20;

  /** A look-up decodes one page of each column. */
  private static final int ROWS_PER_PAGE = 4096;

  private static final int ROWS_BETWEEN_HEARTBEATS = 1024;

  /**
   * A file ends when its documents reach this size. Paimon's limit on the compressed size is not
   * enough, as Parquet keeps each page's minimum and maximum in memory uncompressed.
   */
  private static final long DOCUMENT_BYTES_PER_FILE = 128 << 20;

  private final PaimonStore store;
  private final FileIO io;
  private final Path root;
  private final DocumentShredder shredder;
  private final Runnable heartbeat;
  private final List<DataFile> files = new ArrayList<>();
  private @Nullable RollingFileWriter<KeyValue, DataFileMeta> current;
  private int bucket;
  private long bytes;
  private boolean finished;

  /** Writes under {@code root}, after adding columns for {@code fields} to the table's schema. */
  public SortedRunWriter(
      PaimonTable table,
      FileIO io,
      Path root,
      Map<String, Shape> fields,
      int batchRows,
      Runnable heartbeat)
      throws IOException {
    store = table.newStore(io, root, table.schemas().latestWith(fields), settings(batchRows));
    this.io = io;
    this.root = root;
    this.heartbeat = heartbeat;
    shredder = new DocumentShredder(store.rowType(), store.idType());
  }

  private static Map<String, String> settings(int batchRows) {
    Map<String, String> settings = new HashMap<>();
    settings.put("data-file.prefix", ParquetBatchSize.filePrefix(batchRows));
    settings.put("parquet.page.size.row.check.min", Integer.toString(Math.min(100, batchRows)));
    settings.put("parquet.page.size.row.check.max", Integer.toString(batchRows));
    settings.put("parquet.page.row.count.limit", Integer.toString(ROWS_PER_PAGE));
    // Ids such as URLs differ only after the 64 bytes that a page's bounds keep by default.
    settings.put("parquet.columnindex.truncate.length", "1024");
    settings.put("file.block-size", Long.toString(ROW_GROUP_BYTES));
    // Otherwise a thread of a shared pool would write, as whichever Hadoop user started it.
    settings.put("async-file-write", "false");
    return settings;
  }

  /** Takes the encoded fields from the first {@code length} bytes. */
  public void write(int inBucket, byte[] id, byte[] fields, int length) throws IOException {
    add(inBucket, RowKind.INSERT, id, fields, length);
  }

  /** Writes a row that hides the id's document in older files. */
  public void delete(int inBucket, byte[] id) throws IOException {
    add(inBucket, RowKind.DELETE, id, id, 0);
  }

  private void add(int inBucket, RowKind kind, byte[] id, byte[] fields, int length)
      throws IOException {
    if (inBucket != bucket || bytes + id.length + length > DOCUMENT_BYTES_PER_FILE) {
      endFile();
    }
    if (current == null) {
      bucket = inBucket;
      // Other engines use the manifest's sequence number only for files marked as appended.
      current = store.newFileWriters(bucket).createRollingMergeTreeFileWriter(0, FileSource.APPEND);
    }
    if (current.recordCount() % ROWS_BETWEEN_HEARTBEATS == 0) {
      heartbeat.run();
    }
    current.write(shredder.shred(kind, id, fields, length));
    bytes += id.length + length;
  }

  public List<DataFile> finish() throws IOException {
    endFile();
    finished = true;
    return files;
  }

  @Override
  public void close() {
    if (current != null) {
      current.abort();
    }
    if (!finished) {
      files.forEach(file -> file.io.deleteQuietly(file.path));
    }
  }

  private void endFile() throws IOException {
    if (current != null) {
      current.close();
      for (DataFileMeta meta : current.result()) {
        long size = bytes * meta.rowCount() / current.recordCount();
        // The name records the documents' size, which was unknown when Paimon named the file.
        DataFile file = new DataFile(io, root, bucket, meta);
        DataFile renamed = file.renamed(io, root, size);
        if (!io.rename(file.path, renamed.path)) {
          throw new IOException("the staged file " + file.path + " is gone");
        }
        files.add(renamed);
      }
      current = null;
    }
    bytes = 0;
  }
}
