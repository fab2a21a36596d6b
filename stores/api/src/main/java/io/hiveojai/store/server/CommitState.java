package io.hiveojai.store.server;

import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;

/**
 * A table's version and its running commit, if any. The store keeps it in one row or document,
 * which changes only by compare-and-swap. Immutable.
 */
public final class CommitState {
  /** The step of a commit that is still checking for conflicts. From step 0 on it is decided. */
  static final int UNDECIDED = -1;

  private static final int FORMAT = 1;
  private static final UUID NOBODY = new UUID(0, 0);

  /** The state of a table that has had no commit. */
  public static final CommitState FIRST = new CommitState(0, 0, 0, new byte[0], NOBODY, 0, 0);

  private final long revision;
  private final long version;
  private final long overwritten;
  private final byte[] storeData;
  private final UUID holder;
  private final int step;
  private final long clock;

  private CommitState(
      long revision,
      long version,
      long overwritten,
      byte[] storeData,
      UUID holder,
      int step,
      long clock) {
    this.revision = revision;
    this.version = version;
    this.overwritten = overwritten;
    this.storeData = storeData;
    this.holder = holder;
    this.step = step;
    this.clock = clock;
  }

  /** Grows by one with every change, including each renewal of the lease. */
  public long revision() {
    return revision;
  }

  /** The version that the last complete commit made. */
  public long version() {
    return version;
  }

  /** The version of the last overwrite. */
  long overwritten() {
    return overwritten;
  }

  /** Bytes that the store keeps here for its own use. They are empty at first. */
  public byte[] storeData() {
    return storeData;
  }

  public boolean isHeld() {
    return !holder.equals(NOBODY);
  }

  boolean isHeldBy(UUID token) {
    return holder.equals(token);
  }

  int step() {
    return step;
  }

  /**
   * Whether the lease looks expired. This compares two machines' clocks, so it never justifies a
   * takeover. It only tells the caller to watch the lease for a while.
   */
  boolean seemsAbandoned(Duration leaseTime) {
    return isHeld() && Math.abs(System.currentTimeMillis() - clock) > leaseTime.toMillis();
  }

  CommitState heldBy(UUID token, int reached) {
    return new CommitState(
        revision + 1, version, overwritten, storeData, token, reached, System.currentTimeMillis());
  }

  CommitState released() {
    return heldBy(NOBODY, 0);
  }

  CommitState after(CommitIntent done, byte[] newStoreData) {
    return new CommitState(
        revision + 1,
        done.version(),
        done.overwrites() ? done.version() : overwritten,
        newStoreData,
        NOBODY,
        0,
        0);
  }

  public byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeByte(FORMAT);
          out.writeLong(revision);
          out.writeLong(version);
          out.writeLong(overwritten);
          Wire.writeBytes(out, storeData);
          Wire.writeUuid(out, holder);
          out.writeInt(step);
          out.writeLong(clock);
        });
  }

  public static CommitState decode(byte[] bytes) throws IOException {
    DataInput in = Wire.input(bytes);
    int format = in.readByte();
    if (format != FORMAT) {
      throw new IOException(
          "it has format version "
              + format
              + ", and this release reads version "
              + FORMAT
              + ". Use a newer release.");
    }
    return new CommitState(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        Wire.readBytes(in),
        Wire.readUuid(in),
        in.readInt(),
        in.readLong());
  }
}
