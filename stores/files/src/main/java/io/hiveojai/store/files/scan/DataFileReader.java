package io.hiveojai.store.files.scan;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.vector.DocumentVectors;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DeletionVectors;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads one data file into vectors, a batch of rows at a time. It selects the rows that the filter
 * wants and that have not been replaced, and has the fields decoded only if there is such a row.
 */
public abstract class DataFileReader implements DocumentVectors, Closeable {
  public final DataFile file;

  private final List<IdRange> ranges;
  private final Condition condition;
  private final ReadMode mode;
  private @Nullable RowFilter filter;
  private @Nullable BitSet replaced;
  private int[] selected = {};
  private int size;
  private int range;
  private long rowsRead;

  protected DataFileReader(DataFile file, Filter filter, ReadMode mode) {
    this.file = file;
    this.mode = mode;
    ranges = filter.ids().ranges();
    condition = filter.condition();
  }

  /**
   * Moves to the next batch that may have a wanted row. Returns its size, or 0 after the last.
   *
   * @param from a batch may be left out if all of its ids are below this one
   */
  protected abstract int nextBatch(byte[] from) throws IOException;

  /** No id of the batch is outside this range. */
  protected abstract IdRange batchRange();

  /** Returns the batch's ids, in a vector without a dictionary. */
  protected abstract ScalarVector loadIds() throws IOException;

  /** Returns vectors that have at least the paths which the condition tests. */
  protected abstract ObjectVector loadTested() throws IOException;

  protected abstract void loadFields() throws IOException;

  /** Null if no row of the batch marks a deletion. Otherwise those that do are not absent in it. */
  protected abstract @Nullable UnionVector deletions();

  /** The number of rows that the file has before a row of the batch. */
  public abstract int positionOf(int row);

  @Override
  public abstract ObjectVector fields();

  /** Starts to fetch the first batches in the background, if the file is on an object store. */
  public void fetchAhead() throws IOException {}

  /** Moves to the next batch in which a row is selected. Returns false after the last. */
  public final boolean next() throws IOException {
    return next(IdRange.ALL.from());
  }

  /** As {@link #next()}, but it may leave out the batches whose ids are all below this one. */
  public final boolean next(byte[] from) throws IOException {
    return DamagedFileException.reading(file.path, () -> readBatch(from));
  }

  /** The first {@link #size} elements are the selected rows, in their order. */
  public final int[] selected() {
    return selected;
  }

  public final int size() {
    return size;
  }

  /** The number of rows in all batches so far, whether or not they were selected. */
  public final long rowsRead() {
    return rowsRead;
  }

  public final ScalarVector ids() throws IOException {
    return DamagedFileException.reading(file.path, this::loadIds);
  }

  public final boolean isDeletion(int row) {
    UnionVector deletions = deletions();
    return deletions != null && deletions.tag(row) != UnionVector.ABSENT;
  }

  @Override
  public final byte[] id(int row) throws IOException {
    return ids().copyBytes(row);
  }

  @Override
  public final void push(int row, MapSink sink) {
    fields().pushFields(row, sink);
  }

  private boolean readBatch(byte[] from) throws IOException {
    for (int rows; (rows = nextBatch(from)) > 0; ) {
      rowsRead += rows;
      selectIds(rows);
      if (size > 0 && !condition.isAlways()) {
        ObjectVector tested = loadTested();
        filter = filter == null ? RowFilter.of(condition, tested) : filter;
        boolean[] passes = filter.test(rows);
        keep(row -> passes[row]);
      }
      if (mode != ReadMode.WITH_DELETIONS && deletions() != null) {
        keep(row -> !isDeletion(row));
      }
      if (size > 0 && file.hasReplacedRows()) {
        dropReplaced();
      }
      if (size > 0) {
        loadFields();
        return true;
      }
    }
    return false;
  }

  private void keep(IntPredicate wanted) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      selected[kept] = selected[i];
      kept += wanted.test(selected[i]) ? 1 : 0;
    }
    size = kept;
  }

  private void dropReplaced() throws IOException {
    BitSet marks = replaced == null ? DeletionVectors.read(file) : replaced;
    replaced = marks;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      selected[kept] = selected[i];
      kept += marks.get(positionOf(selected[i])) ? 0 : 1;
    }
    size = kept;
  }

  private void selectIds(int rows) throws IOException {
    selected = selected.length < rows ? new int[rows] : selected;
    size = 0;
    IdRange batch = batchRange();
    while (range < ranges.size() && !ranges.get(range).endsAfter(batch.from())) {
      range++;
    }
    if (range < ranges.size() && ranges.get(range).contains(batch)) {
      select(0, rows);
      return;
    }
    ScalarVector ids = loadIds();
    for (int row = 0; range < ranges.size(); range++) {
      byte[] from = ranges.get(range).from();
      byte[] until = ranges.get(range).until();
      int first = SortedIds.firstAtLeast(ids, row, from, 0, from.length);
      row = until == null ? rows : SortedIds.firstAtLeast(ids, first, until, 0, until.length);
      select(first, row);
      if (row == rows) {
        // The range may go on in the next batch.
        return;
      }
    }
  }

  private void select(int from, int until) {
    for (int i = 0; i < until - from; i++) {
      selected[size + i] = from + i;
    }
    size += until - from;
  }
}
