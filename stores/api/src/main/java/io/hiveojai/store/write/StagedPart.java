package io.hiveojai.store.write;

/** Describes what one writer has staged. A task passes it to the process that commits. */
public final class StagedPart {
  private final byte[] state;

  public StagedPart(byte[] state) {
    this.state = state;
  }

  /** Meaningful only to the table that staged the part. */
  public byte[] state() {
    return state;
  }
}
