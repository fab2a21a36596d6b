package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;
import java.util.Arrays;

/** Finds the maps that have a key twice. It compares 64-bit hashes, and copies no key. */
final class RepeatedKeys {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private long[] hashes = new long[16];

  /** An open hash table, in which 0 is a free slot. A map uses only as much of it as it needs. */
  private long[] slots = {};

  /** False only if all keys differ in the map that starts at the cursor, which does not move. */
  boolean mayBeIn(DocumentDecoder in) {
    int start = in.position();
    int count = 0;
    in.readTag();
    for (int end = in.readEnd(); in.position() < end; count++) {
      int length = in.readCount();
      hashes = count < hashes.length ? hashes : Arrays.copyOf(hashes, 2 * count);
      hashes[count] = hash(in.bytes(), in.position(), length);
      in.seek(in.position() + length).skipValue();
    }
    in.seek(start);
    return count > 1 && hasEqualHashes(count);
  }

  private boolean hasEqualHashes(int count) {
    int size = 4 * Integer.highestOneBit(count);
    slots = slots.length < size ? new long[size] : slots;
    Arrays.fill(slots, 0, size, 0);
    for (int i = 0; i < count; i++) {
      int slot = (int) (hashes[i] >>> Integer.SIZE) & (size - 1);
      for (; slots[slot] != 0; slot = (slot + 1) & (size - 1)) {
        if (slots[slot] == hashes[i]) {
          return true;
        }
      }
      slots[slot] = hashes[i];
    }
    return false;
  }

  /** Never 0. */
  private static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    for (int at = start; at < start + length; at++) {
      hash = (hash + bytes[at]) * MULTIPLIER;
    }
    return hash | 1;
  }
}
