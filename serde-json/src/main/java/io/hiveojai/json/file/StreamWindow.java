package io.hiveojai.json.file;

import io.hiveojai.document.text.Ascii;
import java.io.IOException;
import java.io.InputStream;

/** The part of a stream that is in memory, addressed by offsets in the stream. */
final class StreamWindow {
  static final int END = -1;

  /** How far white space is passed over when looking ahead. */
  private static final int MOST_BLANKS = 64 << 10;

  private static final int MOST_PINNED = 1 << 20;
  private static final long NO_PIN = Long.MIN_VALUE / 2;

  private final InputStream in;
  private byte[] bytes;
  private long start;
  private int length;
  private long kept;
  private long pinned = NO_PIN;
  private boolean ended;

  /** The stream's next byte has the offset {@code start}. */
  StreamWindow(InputStream in, long start, int capacity) {
    this.in = in;
    this.start = start;
    kept = start;
    bytes = new byte[capacity];
  }

  /** The byte at the offset, from 0 to 255, or {@link #END}. */
  int at(long offset) throws IOException {
    while (offset - start >= length) {
      if (!readMore()) {
        return END;
      }
    }
    return bytes[(int) (offset - start)] & 0xFF;
  }

  /** Allows the bytes before the offset to be dropped. */
  void keepFrom(long offset) {
    kept = offset;
  }

  /** Keeps the bytes from this offset on in any case, as long as they are few. */
  void pin(long offset) {
    pinned = offset;
  }

  void unpin() {
    pinned = NO_PIN;
  }

  /** Whether all bytes from the pin up to this offset are still held. */
  boolean holdsPinned(long end) {
    return end - pinned <= MOST_PINNED;
  }

  /** The next offset whose byte is not white space. It gives up in a very long gap. */
  long skipBlanks(long from) throws IOException {
    long offset = from;
    while (Ascii.isBlank(at(offset)) && offset - from < MOST_BLANKS) {
      offset++;
    }
    return offset;
  }

  long firstHeld() {
    return start;
  }

  /** Valid, with {@link #index}, until the next call of {@link #at}. */
  byte[] array() {
    return bytes;
  }

  int index(long offset) {
    return (int) (offset - start);
  }

  /** The index just past the bytes that have been read. */
  int limit() {
    return length;
  }

  private boolean readMore() throws IOException {
    if (ended) {
      return false;
    }
    if (length == bytes.length) {
      int dropped = (int) Math.min(length, (holdsPinned(kept) ? pinned : kept) - start);
      // Growing well before the array is full of kept bytes keeps the copying linear.
      byte[] target = dropped > length / 2 ? bytes : new byte[length + length / 2 + 1];
      System.arraycopy(bytes, dropped, target, 0, length - dropped);
      bytes = target;
      start += dropped;
      length -= dropped;
    }
    int count = in.read(bytes, length, bytes.length - length);
    ended = count < 0;
    length += Math.max(0, count);
    return !ended;
  }
}
