package io.hiveojai.store.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.KeyValue;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.KeyValueFileWriterFactory;
import org.apache.paimon.io.RollingFileWriter;
import org.apache.paimon.manifest.FileSource;

/** Writes rows that come in id order as a run of files. Unless finished, it leaves none. */
final class RunWriter implements Closeable {
  private static final int ROWS_BETWEEN_HEARTBEATS = 1024;

  /**
   * Parquet measures a file compressed, but keeps the least and greatest value of each page in
   * memory as they are. So it is the documents' own size that ends a file.
   */
  private static final long DOCUMENT_BYTES_PER_FILE = 128 << 20;

  private final KeyValueFileWriterFactory writers;
  private final FileSource source;
  private final Runnable heartbeat;
  private final List<DataFileMeta> files = new ArrayList<>();
  private RollingFileWriter<KeyValue, DataFileMeta> current;
  private long bytes;
  private boolean finished;

  RunWriter(PaimonStore store, FileSource source, Runnable heartbeat) {
    this.source = source;
    this.heartbeat = heartbeat;
    writers = store.newFileWriters();
    current = writers.createRollingMergeTreeFileWriter(0, source);
  }

  void write(KeyValue row, int documentBytes) throws IOException {
    if (bytes + documentBytes > DOCUMENT_BYTES_PER_FILE) {
      endFile();
      current = writers.createRollingMergeTreeFileWriter(0, source);
    }
    if (current.recordCount() % ROWS_BETWEEN_HEARTBEATS == 0) {
      heartbeat.run();
    }
    current.write(row);
    bytes += documentBytes;
  }

  List<DataFileMeta> finish() throws IOException {
    endFile();
    finished = true;
    return files;
  }

  @Override
  public void close() {
    if (!finished) {
      current.abort();
      files.forEach(writers::deleteFile);
    }
  }

  private void endFile() throws IOException {
    current.close();
    files.addAll(current.result());
    bytes = 0;
  }
}
