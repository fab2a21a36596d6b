package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds records in pages of memory, up to a fixed capacity, and gives them back as a run. */
final class SortBuffer {
  /** This is below the size at which the G1 collector treats an array specially. */
  private static final int PAGE_BYTES = 256 << 10;

  /** A record's address and its entry in a {@link KeyOrder}, with room for the arrays to grow. */
  private static final int INDEX_BYTES = 3 * Long.BYTES;

  private final int capacity;
  private final List<ByteBuilder> pages = new ArrayList<>();
  private int page;
  private long bytes;

  /** For each record in the order of arrival, its page in the high half and its offset below. */
  private long[] addresses = new long[16];

  private int count;

  SortBuffer(int capacity) {
    this.capacity = capacity;
    // The first page grows as it fills, so that a small write takes little memory.
    pages.add(new ByteBuilder());
  }

  int capacity() {
    return capacity;
  }

  boolean isFull() {
    return bytes >= capacity || count == KeyOrder.MOST_RECORDS;
  }

  void add(int bucket, ByteBuilder id, SortRecord.Kind kind, ByteBuilder value) {
    int size = SortRecord.sizeOf(id, value);
    ByteBuilder out = pages.get(page);
    if (out.length() + size > PAGE_BYTES) {
      bytes += Math.max(0, PAGE_BYTES - out.length());
      if (++page == pages.size()) {
        pages.add(new ByteBuilder(PAGE_BYTES));
      }
      out = pages.get(page);
    }
    if (count == addresses.length) {
      addresses = Arrays.copyOf(addresses, 2 * count);
    }
    addresses[count++] = ((long) page << Integer.SIZE) | out.length();
    SortRecord.write(bucket, id, kind, value, out);
    bytes += size + INDEX_BYTES;
  }

  /** Points the view at the record that arrived as this number, and returns the view. */
  SortRecord read(int arrival, SortRecord view) {
    long address = addresses[arrival];
    return view.pointAt(pages.get((int) (address >>> Integer.SIZE)).array(), (int) address);
  }

  /** Of the records with one key, the run has the last. */
  RunCursor sorted() {
    KeyOrder order = new KeyOrder(this, count);
    SortRecord view = new SortRecord();
    return new RunCursor() {
      @Override
      public @Nullable SortRecord next() {
        int arrival = order.next();
        return arrival < 0 ? null : read(arrival, view);
      }
    };
  }

  /** Forgets the records, and keeps the pages for new ones. */
  void clear() {
    pages.forEach(ByteBuilder::clear);
    page = 0;
    bytes = 0;
    count = 0;
  }
}
