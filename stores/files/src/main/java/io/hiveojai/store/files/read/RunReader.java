package io.hiveojai.store.files.read;

import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.scan.SortedIds;
import io.hiveojai.store.id.IdRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A position among the selected rows of some files. It reads one of them at a time. */
final class RunReader implements Closeable, Comparable<RunReader> {
  /** The index of the current row among the batch's selected rows, and how many those are. */
  int index;

  int size;

  private final Iterator<DataFile> files;
  private final FileScans scans;
  private @Nullable DataFileReader reader;

  /** The next file, if it is already being fetched. */
  private @Nullable DataFileReader ahead;

  private @Nullable BatchSlice slice;
  private ScalarVector ids = ScalarVector.ofBytes();
  private int[] rows = {};
  private long rowsBefore;

  /** Ids can be compared only if the scans read them. */
  RunReader(List<DataFile> files, FileScans scans) {
    this.files = files.iterator();
    this.scans = scans;
  }

  /** Moves to the start of the next batch; returns false after the last. */
  boolean nextBatch() throws IOException {
    return nextBatch(IdRange.ALL.from());
  }

  /** Moves to the next row; returns false after the last. */
  boolean next() throws IOException {
    return ++index < size || nextBatch();
  }

  /** Moves to the first row whose id is not below the other's. */
  boolean seek(RunReader other) throws IOException {
    int theirs = other.rows[other.index];
    byte[] id = other.ids.bytes;
    while (size == 0 || compareId(size - 1, other) < 0) {
      if (!nextBatch(other.copyId())) {
        return false;
      }
    }
    int row =
        SortedIds.firstAtLeast(
            ids, rows[index], id, other.ids.offsets[theirs], other.ids.length(theirs));
    boolean consecutive = rows[size - 1] - rows[0] == size - 1;
    index = consecutive ? row - rows[0] : indexOf(row);
    return true;
  }

  DataFileReader reader() {
    return Objects.requireNonNull(reader);
  }

  BatchSlice slice() {
    return Objects.requireNonNull(slice);
  }

  /** The current row's position in its file. */
  int position() {
    return reader().positionOf(rows[index]);
  }

  byte[] copyId() {
    return ids.copyBytes(rows[index]);
  }

  long rowsRead() {
    return rowsBefore + (reader == null ? 0 : reader.rowsRead());
  }

  /** Compares the id of one of this batch's selected rows with the other's current id. */
  int compareId(int at, RunReader other) {
    return SortedIds.compare(ids, rows[at], other.ids, other.rows[other.index]);
  }

  @Override
  public int compareTo(RunReader other) {
    return compareId(index, other);
  }

  @Override
  public void close() throws IOException {
    try (DataFileReader unread = ahead) {
      ahead = null;
      closeFile();
    }
  }

  private void closeFile() throws IOException {
    DataFileReader open = reader;
    rowsBefore = rowsRead();
    reader = null;
    slice = null;
    if (open != null) {
      open.close();
    }
  }

  private int indexOf(int row) {
    int found = Arrays.binarySearch(rows, index, size, row);
    return found >= 0 ? found : -found - 1;
  }

  /** Null if all of the next file's ids are below {@code from}. */
  private @Nullable DataFileReader openNext(byte[] from) throws IOException {
    DataFile file = files.next();
    return IdRange.compare(file.lastId, from) >= 0 ? scans.open(file) : null;
  }

  /** May leave out the batches whose ids are all below {@code from}. */
  private boolean nextBatch(byte[] from) throws IOException {
    while (reader == null || !reader.next(from)) {
      closeFile();
      if (ahead == null && !files.hasNext()) {
        return false;
      }
      reader = ahead == null ? openNext(from) : ahead;
      ahead = null;
      slice = reader == null ? null : new BatchSlice(reader);
    }
    if (ahead == null && files.hasNext() && scans.opensAhead()) {
      ahead = scans.open(files.next());
      ahead.fetchAhead();
    }
    index = 0;
    size = reader.size();
    rows = reader.selected();
    if (scans.mode != ReadMode.DOCUMENTS) {
      ids = reader.ids();
    }
    return true;
  }
}
