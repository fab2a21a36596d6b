package io.hiveojai.store.files.page;

import io.hiveojai.document.vector.ScalarVector;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparator;

/** Numbers different strings of bytes in the order of their arrival, without an object for each. */
public final class BytesDictionary {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final ScalarVector entries = ScalarVector.ofBytes();

  /** An open hash table. A slot has an entry's hash in its high half, and its code plus one. */
  private long[] slots = new long[16];

  private ByteBuffer words = ByteBuffer.allocate(0);

  public ScalarVector entries() {
    return entries;
  }

  /** Returns the string's code, or -1 if it has none. */
  public int find(byte[] bytes, int start, int length) {
    return (int) slots[slotOf(hash(bytes, start, length), bytes, start, length)] - 1;
  }

  /** Returns the string's code. That of a new string is the number of those before it. */
  public int add(byte[] bytes, int start, int length) {
    int hash = hash(bytes, start, length);
    int slot = slotOf(hash, bytes, start, length);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    entries.addBytes(bytes, start, length);
    slots[slot] = ((long) hash << Integer.SIZE) | entries.size;
    if (2 * entries.size > slots.length) {
      grow();
    }
    return entries.size - 1;
  }

  /** Whether the code stands for this string. */
  public boolean is(int code, byte[] bytes, int start, int length) {
    return entries.length(code) == length
        && WritableComparator.compareBytes(
                entries.bytes, entries.offsets[code], length, bytes, start, length)
            == 0;
  }

  public String text(int code) {
    return new String(
        entries.bytes, entries.offsets[code], entries.length(code), StandardCharsets.UTF_8);
  }

  public void clear() {
    entries.size = 0;
    Arrays.fill(slots, 0);
  }

  private int slotOf(int hash, byte[] bytes, int start, int length) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0
        && ((int) (slots[slot] >> Integer.SIZE) != hash
            || !is((int) slots[slot] - 1, bytes, start, length))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long entry : old) {
      int slot = (int) (entry >> Integer.SIZE) & (slots.length - 1);
      while (entry != 0 && slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] |= entry;
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
  private int hash(byte[] bytes, int start, int length) {
    if (words.array() != bytes) {
      words = ByteBuffer.wrap(bytes);
    }
    long hash = length;
    int at = start;
    for (; at + Long.BYTES <= start + length; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ words.getLong(at)) * MULTIPLIER, 29);
    }
    long tail = 0;
    for (; at < start + length; at++) {
      tail = (tail << Byte.SIZE) | (bytes[at] & 0xFF);
    }
    hash = (hash ^ tail) * MULTIPLIER;
    return (int) (((hash ^ (hash >>> Integer.SIZE)) * MULTIPLIER) >>> Integer.SIZE);
  }
}
