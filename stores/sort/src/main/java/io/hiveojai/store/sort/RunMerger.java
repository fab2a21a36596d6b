package io.hiveojai.store.sort;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges runs into one. Of the records with one key, it keeps that of the newest run. */
final class RunMerger implements RunCursor {
  private final Closer cursors = Closer.create();
  private final PriorityQueue<Head> waiting = new PriorityQueue<>();
  private int runs;

  /** The run of the record that was returned last. It is not in the queue. */
  private @Nullable Head current;

  /** Takes a run that is newer than those before it, and will close it. */
  void add(RunCursor run) throws IOException {
    SortRecord first = cursors.register(run).next();
    if (first != null) {
      waiting.add(new Head(run, runs++, first));
    }
  }

  @Override
  public @Nullable SortRecord next() throws IOException {
    Head head = current;
    if (head != null && head.advance()) {
      // A run that stays ahead, as with sorted input, need not pass through the queue.
      if (waiting.isEmpty() || head.record.compareKeys(waiting.element().record) < 0) {
        return head.record;
      }
      waiting.add(head);
    }
    head = waiting.poll();
    current = head;
    if (head == null) {
      return null;
    }
    while (!waiting.isEmpty() && waiting.element().record.compareKeys(head.record) == 0) {
      Head replaced = waiting.remove();
      if (replaced.advance()) {
        waiting.add(replaced);
      }
    }
    return head.record;
  }

  @Override
  public void close() throws IOException {
    waiting.clear();
    current = null;
    cursors.close();
  }

  /** A run with its next record. The order is by key, and then newest first. */
  private static final class Head implements Comparable<Head> {
    private final RunCursor run;
    private final int number;
    private SortRecord record;

    Head(RunCursor run, int number, SortRecord first) {
      this.run = run;
      this.number = number;
      record = first;
    }

    boolean advance() throws IOException {
      SortRecord next = run.next();
      if (next != null) {
        record = next;
      }
      return next != null;
    }

    @Override
    public int compareTo(Head other) {
      int byKey = record.compareKeys(other.record);
      return byKey != 0 ? byKey : other.number - number;
    }
  }
}
