package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds records in memory, up to a fixed capacity, and gives them back as a run. */
final class SortBuffer {
  private static final int LOOKED_UP_AT_ONCE = 32;
  private static final ByteBuilder NO_VALUE = new ByteBuilder(0);

  private final int capacity;
  private final RecordPages records = new RecordPages();

  /** The records again, without their values. Unlike those, they fit the processor's cache. */
  private final RecordPages keys = new RecordPages();

  SortBuffer(int capacity) {
    this.capacity = capacity;
  }

  int capacity() {
    return capacity;
  }

  boolean isFull() {
    long orderBytes = (long) keys.count() * Long.BYTES;
    return records.bytes() + keys.bytes() + orderBytes >= capacity
        || keys.count() == KeyOrder.MOST_RECORDS;
  }

  void add(int bucket, ByteBuilder id, SortRecord.Kind kind, ByteBuilder value) {
    records.add(bucket, id, kind, value);
    keys.add(bucket, id, SortRecord.Kind.FIELDS, NO_VALUE);
  }

  /** Of the records with one key, the run has the last. */
  RunCursor sorted() {
    return new SortedCursor();
  }

  void clear() {
    records.clear();
    keys.clear();
  }

  /**
   * Looks up several records at a time. They lie scattered in memory, and in a short loop the
   * processor fetches them together instead of waiting for each in turn.
   */
  private final class SortedCursor implements RunCursor {
    private final KeyOrder order = new KeyOrder(keys);
    private final SortRecord[] views = new SortRecord[LOOKED_UP_AT_ONCE];
    private int position;
    private int count;

    SortedCursor() {
      Arrays.setAll(views, i -> new SortRecord());
    }

    @Override
    public @Nullable SortRecord next() {
      if (position == count) {
        position = 0;
        count = 0;
        for (int arrival; count < views.length && (arrival = order.next()) >= 0; count++) {
          records.read(arrival, views[count]);
        }
      }
      return position < count ? views[position++] : null;
    }
  }
}
