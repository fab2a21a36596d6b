package io.hiveojai.store.files.shred;

import io.hiveojai.function.IOFunction;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.id.IdType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes documents sorted by bucket and id, and writes one sorted run of files for each bucket. If
 * it is closed without {@link #finish}, it deletes them.
 */
public final class SortedRunWriter implements Closeable {
  private static final int ROWS_BETWEEN_HEARTBEATS = 1024;

  private final FileIO io;
  private final Path root;
  private final IdType idType;
  private final IOFunction<DataFile, DataFile> indexing;
  private final Runnable heartbeat;
  private final List<DataFile> files = new ArrayList<>();
  private @Nullable ColumnFileWriter current;
  private int bucket;
  private long rows;
  private boolean finished;

  /** Writes under {@code root}, and passes each complete file through {@code indexing}. */
  public SortedRunWriter(
      FileIO io,
      Path root,
      IdType idType,
      IOFunction<DataFile, DataFile> indexing,
      Runnable heartbeat) {
    this.io = io;
    this.root = root;
    this.idType = idType;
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
      current = new ColumnFileWriter(io, root, bucket, idType);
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
