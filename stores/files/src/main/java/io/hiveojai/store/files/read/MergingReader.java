package io.hiveojai.store.files.read;

import com.google.common.io.Closer;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.RowSelection;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Merges sorted runs by id. No value is copied: the result selects rows from the runs' current
 * batches, and so ends as soon as one of those batches does. A single run need not be sorted.
 */
final class MergingReader implements Closeable {
  private final List<RunReader> runs;

  /** The runs that have rows left in their batches, by their current id. */
  private final PriorityQueue<RunReader> waiting = new PriorityQueue<>();

  private final Deque<RunReader> drained;
  private final List<BatchSlice> slices = new ArrayList<>();

  MergingReader(List<RunReader> runs) {
    this.runs = runs;
    drained = new ArrayDeque<>(runs);
  }

  /** Empty after the last document. */
  List<BatchSlice> next(int limit) throws IOException {
    slices.forEach(slice -> slice.rows().clear());
    slices.clear();
    for (RunReader run; (run = drained.poll()) != null; ) {
      if (run.nextBatch()) {
        waiting.add(run);
      }
    }
    for (int taken = 0; taken < limit && !waiting.isEmpty() && drained.isEmpty(); ) {
      taken += take(waiting.remove(), taken, limit - taken);
    }
    return slices;
  }

  long rowsRead() {
    return runs.stream().mapToLong(RunReader::rowsRead).sum();
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      runs.forEach(closer::register);
    }
  }

  /** Takes the first run's rows up to another run's next id, and returns how many those are. */
  private int take(RunReader first, int place, int room) {
    RunReader second = waiting.peek();
    int last = Math.min(first.size, first.index + room);
    int end = second == null ? last : first.index + 1;
    while (second != null && end < last && first.compareId(end, second) < 0) {
      end++;
    }
    RowSelection rows = first.slice().rows();
    if (rows.size() == 0) {
      slices.add(first.slice());
    }
    int count = end - first.index;
    rows.add(first.reader().selected(), first.index, place, count);
    first.index = end;
    (end == first.size ? drained : waiting).add(first);
    return count;
  }
}
