package io.hiveojai.store.files.shred;

import io.hiveojai.function.IOFunction;
import io.hiveojai.store.files.format.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes documents sorted by bucket and id, and writes one sorted run of files for each bucket. If
 * it is closed without {@link #finish}, it deletes them.
 */
public final class SortedRunWriter implements Closeable {
  private static final int ROWS_BETWEEN_HEARTBEATS = 1024;

  private final IOFunction<Integer, ColumnFileWriter> newFile;
  private final IOFunction<DataFile, DataFile> indexing;
  private final Runnable heartbeat;
  private final List<DataFile> files = new ArrayList<>();
  private @Nullable ColumnFileWriter current;
  private int bucket;
  private long rows;
  private boolean finished;

  /**
   * @param newFile starts a file in the bucket that it is given
   * @param indexing gets each complete file, and returns it with its index
   */
  public SortedRunWriter(
      IOFunction<Integer, ColumnFileWriter> newFile,
      IOFunction<DataFile, DataFile> indexing,
      Runnable heartbeat) {
    this.newFile = newFile;
    this.indexing = indexing;
    this.heartbeat = heartbeat;
  }

  /** Takes the encoded fields from the first {@code length} bytes. */
  public void write(int inBucket, byte[] id, byte[] fields, int length) throws IOException {
    fileFor(inBucket).write(id, fields, length);
  }

  /** Writes a row that hides the id's document in older files. */
  public void delete(int inBucket, byte[] id) throws IOException {
    fileFor(inBucket).delete(id);
  }

  public List<DataFile> finish() throws IOException {
    endFile();
    finished = true;
    return files;
  }

  @Override
  public void close() throws IOException {
    try (ColumnFileWriter last = current) {
      if (!finished) {
        files.forEach(DataFile::deleteQuietly);
      }
    }
  }

  private ColumnFileWriter fileFor(int inBucket) throws IOException {
    if (rows++ % ROWS_BETWEEN_HEARTBEATS == 0) {
      heartbeat.run();
    }
    if (current != null && (inBucket != bucket || current.isFull())) {
      endFile();
    }
    if (current == null) {
      bucket = inBucket;
      current = newFile.apply(bucket);
    }
    return current;
  }

  private void endFile() throws IOException {
    if (current != null) {
      DataFile file = current.finish();
      current = null;
      // It is listed first, so that it is deleted if the index cannot be written.
      files.add(file);
      files.set(files.size() - 1, indexing.apply(file));
    }
  }
}
