package io.hiveojai.mapping.convert;

/**
 * A converted TIMESTAMP on its way into a column vector. Hive's Writable would work out its
 * calendar date, only for that to be turned back into a count.
 */
public final class EpochTime {
  long second;
  int nanos;

  EpochTime() {}

  public long second() {
    return second;
  }

  public int nanos() {
    return nanos;
  }
}
