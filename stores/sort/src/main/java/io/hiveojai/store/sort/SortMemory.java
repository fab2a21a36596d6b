package io.hiveojai.store.sort;

import com.google.common.primitives.Longs;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Hands out the buffers of all sorters. One sorter gets up to an eighth of the heap, and at most
 * 256 MB. A JVM may run several tasks, and a task several writers, so buffers get smaller as their
 * sum nears half of the heap.
 */
final class SortMemory {
  static final int BUFFERS_PER_SORTER = 4;
  static final SortMemory OF_THIS_JVM = new SortMemory(Runtime.getRuntime().maxMemory());

  private static final int SMALLEST_BUFFER = 512 << 10;
  private static final int LARGEST_BUFFER = 64 << 20;

  private final long heapBytes;

  /** The references are weak, because Hive 3 does not close the writers of a failed task. */
  private final Set<SortBuffer> inUse = Collections.newSetFromMap(new WeakHashMap<>());

  SortMemory(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  synchronized SortBuffer newBuffer() {
    long free = heapBytes / 2 - inUse.stream().mapToLong(SortBuffer::capacity).sum();
    long share = Math.min(heapBytes / 8, free / 2) / BUFFERS_PER_SORTER;
    SortBuffer buffer =
        new SortBuffer((int) Longs.constrainToRange(share, SMALLEST_BUFFER, LARGEST_BUFFER));
    inUse.add(buffer);
    return buffer;
  }

  synchronized void release(SortBuffer buffer) {
    inUse.remove(buffer);
  }
}
