package io.hiveojai.store;

/** One writer's receipt, to be carried to the process that commits. */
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
