package io.hiveojai.store.files.section;

import com.google.common.base.Throwables;
import io.hiveojai.store.files.fs.RangeReads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the sections that a reader will want from an object store. Sections that lie close
 * together share a request, and the requests run side by side, ahead of the reader.
 */
final class Prefetch {
  private static final int MOST_BYTES_AHEAD = 16 << 20;
  private static final int MOST_RANGES_AHEAD = 64;

  /**
   * The bytes that all readers may hold. Without them, a reader fetches each page as it needs it.
   */
  private static final Semaphore ROOM =
      new Semaphore((int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8));

  private final RangeReads store;
  private final Path path;
  private final long length;

  /** By their first bytes. */
  private final NavigableMap<Integer, Range> ranges = new TreeMap<>();

  private int heldBytes;
  private int heldRanges;

  Prefetch(
      RangeReads store,
      Path path,
      long length,
      int[] starts,
      BitSet sections,
      SectionReader.Access access) {
    this.store = store;
    this.path = path;
    this.length = length;
    Range last = null;
    for (int i = sections.nextSetBit(0); i >= 0; i = sections.nextSetBit(i + 1)) {
      if (starts[i] == starts[i + 1] || store.isInTail(length, starts[i])) {
        continue;
      }
      if (last == null
          || starts[i] - last.until > access.longestGap
          || starts[i + 1] - last.from > access.longestRange) {
        last = new Range(starts[i]);
        ranges.put(last.from, last);
      }
      last.until = starts[i + 1];
    }
  }

  /** Lets go of what lies before this byte, and starts further requests. */
  void advanceTo(int position) {
    while (!ranges.isEmpty() && ranges.firstEntry().getValue().until <= position) {
      ranges.pollFirstEntry().getValue().release();
    }
    for (Range range : ranges.values()) {
      if (heldBytes >= MOST_BYTES_AHEAD || heldRanges >= MOST_RANGES_AHEAD || !range.start()) {
        break;
      }
    }
  }

  /** Copies these bytes to the start of {@code into}, or returns false if they are not fetched. */
  boolean read(int from, int until, byte[] into) throws IOException {
    Map.Entry<Integer, Range> entry = ranges.floorEntry(from);
    Range range = entry == null ? null : entry.getValue();
    if (range == null || until > range.until || !range.start() || range.bytes == null) {
      return false;
    }
    try {
      System.arraycopy(range.bytes.get(), from - range.from, into, 0, until - from);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the read was interrupted");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(cause);
    }
  }

  /** Whether a section is among those that are fetched. */
  boolean covers(int from, int until) {
    Map.Entry<Integer, Range> entry = ranges.floorEntry(from);
    return entry != null && until <= entry.getValue().until && entry.getValue().start();
  }

  void close() {
    advanceTo(Integer.MAX_VALUE);
  }

  private final class Range {
    final int from;
    int until;
    @Nullable Future<byte[]> bytes;

    Range(int from) {
      this.from = from;
    }

    /** Returns false if there is no room for it. */
    boolean start() {
      if (bytes == null && ROOM.tryAcquire(until - from)) {
        heldBytes += until - from;
        heldRanges++;
        bytes = store.fetch(path, length, from, until - from);
      }
      return bytes != null;
    }

    void release() {
      if (bytes != null) {
        bytes.cancel(false);
        heldBytes -= until - from;
        heldRanges--;
        ROOM.release(until - from);
      }
    }
  }
}
