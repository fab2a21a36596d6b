package io.hiveojai.store.files.read;

import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.files.parquet.DataFileReader;
import io.hiveojai.store.files.parquet.DataFileScan;
import io.hiveojai.store.files.parquet.ReadMode;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** A position in one sorted run. It keeps one of the run's files open at a time. */
final class RunCursor implements Closeable {
  final long sequenceNumber;

  /** The current row of the batch, and how many the batch has. */
  int row;

  int size;

  private final Iterator<DataFileScan> scans;
  private final ReadMode mode;
  private @Nullable DataFileReader file;
  private @Nullable BatchSlice slice;

  RunCursor(List<DataFileScan> scans, ReadMode mode) {
    sequenceNumber = scans.get(0).file.sequenceNumber();
    this.scans = scans.iterator();
    this.mode = mode;
  }

  /** Moves to the start of the next batch; returns false after the last. */
  boolean nextBatch() throws IOException {
    while (file == null || !file.next()) {
      close();
      if (!scans.hasNext()) {
        return false;
      }
      file = new DataFileReader(scans.next(), mode);
      slice = new BatchSlice(file);
    }
    row = 0;
    size = file.size();
    return true;
  }

  DataFileReader file() {
    return Objects.requireNonNull(file);
  }

  BatchSlice slice() {
    return Objects.requireNonNull(slice);
  }

  /** Compares the id at one of this batch's rows with the other's current id. */
  int compareId(int at, RunCursor other) {
    ValueVector theirs = other.file().ids();
    ValueVector mine = file().ids();
    return WritableComparator.compareBytes(
        mine.arrays[at],
        mine.starts[at],
        mine.lengths[at],
        theirs.arrays[other.row],
        theirs.starts[other.row],
        theirs.lengths[other.row]);
  }

  @Override
  public void close() throws IOException {
    DataFileReader open = file;
    file = null;
    slice = null;
    if (open != null) {
      open.close();
    }
  }
}
