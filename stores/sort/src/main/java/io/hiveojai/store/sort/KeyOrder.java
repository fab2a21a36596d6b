package io.hiveojai.store.sort;

import java.util.Arrays;

/**
 * Sorts records by key, without moving or comparing them.
 *
 * <p>Each record gets an entry of one long, which holds five bytes of its key, how many bytes the
 * key has from there on, and the record's number. The entries are sorted as plain numbers, which is
 * fastest if they are in order already. Those that tie are sorted again by later bytes.
 */
final class KeyOrder {
  private static final int ARRIVAL_BITS = 21;
  static final int MOST_RECORDS = 1 << ARRIVAL_BITS;

  private static final int KEY_BYTES = 5;
  private static final int LENGTH_BITS = 3;

  /** The length in the entry of a key that goes on after the entry's bytes. */
  private static final int LONGER = KEY_BYTES + 1;

  /** Takes the place of a record's entry if a later record has the same key. No entry equals it. */
  private static final long REPLACED = -1;

  private final RecordPages records;
  private final long[] entries;
  private final SortRecord first = new SortRecord();
  private final SortRecord other = new SortRecord();
  private int position;

  KeyOrder(RecordPages records) {
    this.records = records;
    entries = new long[records.count()];
    Arrays.setAll(entries, arrival -> arrival);
    sort(0, entries.length, 0);
  }

  /** The number of the next record in the order of keys, or -1 after the last. */
  int next() {
    while (position < entries.length) {
      long entry = entries[position++];
      if (entry != REPLACED) {
        return arrivalOf(entry);
      }
    }
    return -1;
  }

  /** Sorts a range of entries whose keys are equal in their first {@code equalBytes}. */
  private void sort(int start, int end, int equalBytes) {
    int from = start;
    int to = end;
    int depth = equalBytes;
    while (to - from > 1) {
      depth = commonPrefix(from, to, depth);
      for (int i = from; i < to; i++) {
        entries[i] = entry(arrivalOf(entries[i]), depth);
      }
      Arrays.sort(entries, from, to);
      depth += KEY_BYTES;

      // A tie of more than half the range is left to this loop, which keeps the recursion shallow.
      int half = (to - from) / 2;
      int limit = to;
      to = from;
      for (int tie = from, next; tie < limit; tie = next) {
        next = endOfTie(tie, limit);
        if (lengthOf(entries[tie]) < LONGER) {
          Arrays.fill(entries, tie, next - 1, REPLACED);
        } else if (next - tie > half) {
          from = tie;
          to = next;
        } else {
          sort(tie, next, depth);
        }
      }
    }
  }

  private int commonPrefix(int from, int to, int known) {
    records.read(arrivalOf(entries[from]), first);
    int common = first.keyLength();
    for (int i = to - 1; i > from && common > known; i--) {
      common = Math.min(common, first.mismatch(records.read(arrivalOf(entries[i]), other), known));
    }
    return common;
  }

  private long entry(int arrival, int depth) {
    SortRecord record = records.read(arrival, other);
    int length = Math.min(LONGER, record.keyLength() - depth);
    long bits = 0;
    for (int i = 0; i < KEY_BYTES; i++) {
      bits = (bits << Byte.SIZE) | (i < length ? record.keyByte(depth + i) : 0);
    }
    // With the sign bit flipped, signed numbers sort as their unsigned bytes do.
    return ((((bits << LENGTH_BITS) | length) << ARRIVAL_BITS) | arrival) ^ Long.MIN_VALUE;
  }

  private int endOfTie(int start, int limit) {
    int end = start + 1;
    while (end < limit && (entries[end] ^ entries[start]) >>> ARRIVAL_BITS == 0) {
      end++;
    }
    return end;
  }

  private static int arrivalOf(long entry) {
    return (int) entry & (MOST_RECORDS - 1);
  }

  private static int lengthOf(long entry) {
    return (int) (entry >>> ARRIVAL_BITS) & ((1 << LENGTH_BITS) - 1);
  }
}
