package io.hiveojai.store.read;

/** A part of a scan that one task reads. It can be sent to another process. */
public final class Split {
  private final byte[] state;
  private final long bytes;
  private final long rows;

  public Split(byte[] state, long bytes, long rows) {
    this.state = state;
    this.bytes = bytes;
    this.rows = rows;
  }

  /** Meaningful only to the table that planned the split. */
  public byte[] state() {
    return state;
  }

  /** An estimate of the stored size, to balance tasks by. */
  public long bytes() {
    return bytes;
  }

  /** An estimate of the number of documents, rather too high than too low. */
  public long rows() {
    return rows;
  }
}
