package io.hiveojai.document.vector;

import java.util.Arrays;

/** Says which rows of a source go into a batch, and at which positions. */
public final class RowSelection {
  private int[] from = new int[16];
  private int[] to = new int[16];
  private int size;

  public void clear() {
    size = 0;
  }

  public void add(int row, int place) {
    reserve(1);
    from[size] = row;
    to[size++] = place;
  }

  /** Adds {@code count} consecutive rows, which take consecutive places. */
  public void add(int row, int place, int count) {
    reserve(count);
    for (int i = 0; i < count; i++) {
      from[size + i] = row + i;
      to[size + i] = place + i;
    }
    size += count;
  }

  /** Adds some of the listed rows, which take consecutive places. */
  public void add(int[] rows, int first, int place, int count) {
    reserve(count);
    System.arraycopy(rows, first, from, size, count);
    for (int i = 0; i < count; i++) {
      to[size + i] = place + i;
    }
    size += count;
  }

  private void reserve(int count) {
    if (size + count > from.length) {
      from = Arrays.copyOf(from, 2 * (size + count));
      to = Arrays.copyOf(to, from.length);
    }
  }

  public int size() {
    return size;
  }

  public int from(int index) {
    return from[index];
  }

  public int to(int index) {
    return to[index];
  }
}
