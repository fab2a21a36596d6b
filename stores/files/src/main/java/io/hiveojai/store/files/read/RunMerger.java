package io.hiveojai.store.files.read;

import com.google.common.io.Closer;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.store.files.parquet.DataFileReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Merges sorted runs by id. Of the rows with one id, that with the highest sequence number wins. No
 * value is copied: the result selects rows from the runs' current batches, and so ends as soon as
 * one of those batches does.
 */
final class RunMerger implements Closeable {
  private final List<RunCursor> runs;

  /** The runs that have rows left, by their current id, and among equals the newest first. */
  private final RunCursor[] order;

  private final Deque<RunCursor> drained;
  private final List<BatchSlice> slices = new ArrayList<>();
  private int open;
  private int selected;
  private long rowsRead;

  RunMerger(List<RunCursor> runs) {
    this.runs = runs;
    order = new RunCursor[runs.size()];
    drained = new ArrayDeque<>(runs);
  }

  /** Empty after the last document. */
  List<BatchSlice> next(int limit) throws IOException {
    slices.forEach(slice -> slice.rows().clear());
    slices.clear();
    selected = 0;
    while (selected == 0 && refill()) {
      while (selected < limit && drained.isEmpty()) {
        step(limit - selected);
      }
    }
    return slices;
  }

  long rowsRead() {
    return rowsRead;
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      runs.forEach(closer::register);
    }
  }

  private boolean refill() throws IOException {
    for (RunCursor run; (run = drained.poll()) != null; ) {
      if (run.nextBatch()) {
        rowsRead += run.size;
        System.arraycopy(order, 0, order, 1, open++);
        order[0] = run;
        settleFirst();
      }
    }
    return open > 0;
  }

  /** Takes the first run's rows up to another run's next id, and skips rows they replace. */
  private void step(int room) {
    RunCursor first = order[0];
    int last = Math.min(first.size, first.row + room);
    if (open == 1) {
      take(first, last);
    } else if (first.compareId(first.row, order[1]) < 0) {
      int end = first.row + 1;
      while (end < last && first.compareId(end, order[1]) < 0) {
        end++;
      }
      take(first, end);
    } else {
      int winner = first.row;
      take(first, winner + 1);
      while (open > 0 && first.compareId(winner, order[0]) == 0) {
        order[0].row++;
        settleFirst();
      }
    }
  }

  private void take(RunCursor first, int end) {
    DataFileReader file = first.file();
    RowSelection rows = first.slice().rows();
    boolean listed = rows.size() > 0;
    if (file.isFiltered()) {
      for (int row = first.row; row < end; row++) {
        if (file.isWanted(row)) {
          rows.add(row, selected++, 1);
        }
      }
    } else {
      rows.add(first.row, selected, end - first.row);
      selected += end - first.row;
    }
    if (!listed && rows.size() > 0) {
      slices.add(first.slice());
    }
    first.row = end;
    settleFirst();
  }

  /** Moves the first run to its place in the order, or out of it if its batch is used up. */
  private void settleFirst() {
    RunCursor run = order[0];
    if (run.row == run.size) {
      System.arraycopy(order, 1, order, 0, --open);
      drained.add(run);
      return;
    }
    int low = 1;
    for (int high = open; low < high; ) {
      int middle = (low + high) >>> 1;
      int sign = run.compareId(run.row, order[middle]);
      if (sign > 0 || (sign == 0 && run.sequenceNumber < order[middle].sequenceNumber)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    System.arraycopy(order, 1, order, 0, low - 1);
    order[low - 1] = run;
  }
}
