package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds records in pages of memory, and finds them by their number in the order of arrival. */
final class RecordPages {
  /** This is below the size at which the G1 collector treats an array specially. */
  private static final int PAGE_BYTES = 256 << 10;

  private final List<ByteBuilder> pages = new ArrayList<>();
  private int page;

  /** For each record, its page in the high half and its offset in the low half. */
  private long[] addresses = new long[16];

  private int count;
  private long bytes;

  RecordPages() {
    // The first page grows as it fills, so that a small write takes little memory.
    pages.add(new ByteBuilder());
  }

  int count() {
    return count;
  }

  /** The memory that the records and their addresses take. */
  long bytes() {
    return bytes;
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
      addresses = Arrays.copyOf(addresses, count + count / 2);
    }
    addresses[count++] = ((long) page << Integer.SIZE) | out.length();
    SortRecord.write(bucket, id, kind, value, out);
    bytes += size + Long.BYTES;
  }

  /** Points the view at a record, and returns the view. */
  SortRecord read(int arrival, SortRecord view) {
    long address = addresses[arrival];
    return view.pointAt(pages.get((int) (address >>> Integer.SIZE)).array(), (int) address);
  }

  /** Forgets the records, and keeps the pages for new ones. */
  void clear() {
    pages.forEach(ByteBuilder::clear);
    page = 0;
    count = 0;
    bytes = 0;
  }
}
