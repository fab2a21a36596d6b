package io.hiveojai.store.id;

import java.util.Arrays;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** The ids from one value up to, but not including, another. */
public final class IdRange {
  /** No id is empty, so every id is in this range. */
  public static final IdRange ALL = new IdRange(new byte[0], null);

  private final byte[] from;
  private final byte @Nullable [] until;

  /** A null {@code until} leaves the range open. */
  public IdRange(byte[] from, byte @Nullable [] until) {
    this.from = from;
    this.until = until;
  }

  public static IdRange only(byte[] id) {
    return new IdRange(id, successor(id));
  }

  /** The lowest id above the given one. */
  public static byte[] successor(byte[] id) {
    return Arrays.copyOf(id, id.length + 1);
  }

  public static int compare(byte[] left, byte[] right) {
    return WritableComparator.compareBytes(left, 0, left.length, right, 0, right.length);
  }

  public byte[] from() {
    return from;
  }

  public byte @Nullable [] until() {
    return until;
  }

  public boolean isOneId() {
    return Arrays.equals(until, successor(from));
  }

  public boolean contains(IdRange other) {
    return compare(from, other.from) <= 0
        && (until == null || (other.until != null && compare(other.until, until) <= 0));
  }

  public boolean endsAfter(byte[] id) {
    return until == null || compare(id, until) < 0;
  }
}
