package io.hiveojai.store.server;

import io.hiveojai.store.Wire;
import java.io.DataInput;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;

/** A table's one row of state: its version, and the commit that is under way. Immutable. */
public final class Head {
  /** The step of a commit that may still be refused. Any later one will be carried out. */
  static final int UNDECIDED = -1;

  private static final int FORMAT = 1;
  private static final UUID NOBODY = new UUID(0, 0);

  /** Of a table that has had no commit. */
  public static final Head FIRST = new Head(0, 0, 0, new byte[0], NOBODY, 0, 0);

  private final long turn;
  private final long version;
  private final long overwritten;
  private final byte[] notes;
  private final UUID holder;
  private final int step;
  private final long clock;

  private Head(
      long turn, long version, long overwritten, byte[] notes, UUID holder, int step, long clock) {
    this.turn = turn;
    this.version = version;
    this.overwritten = overwritten;
    this.notes = notes;
    this.holder = holder;
    this.step = step;
    this.clock = clock;
  }

  /** Grows by one with every change, and so with every sign of the holder's life. */
  public long turn() {
    return turn;
  }

  /** Of the last commit that is complete. */
  public long version() {
    return version;
  }

  /** The version of the last overwrite. */
  long overwritten() {
    return overwritten;
  }

  /** What the store keeps here for itself; empty at first. */
  public byte[] notes() {
    return notes;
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

  /** A guess by two machines' clocks, which only decides whether to look more closely. */
  boolean seemsAbandoned(Duration lease) {
    return isHeld() && Math.abs(System.currentTimeMillis() - clock) > lease.toMillis();
  }

  Head heldBy(UUID token, int reached) {
    return new Head(
        turn + 1, version, overwritten, notes, token, reached, System.currentTimeMillis());
  }

  Head released() {
    return heldBy(NOBODY, 0);
  }

  Head after(Intent done, byte[] newNotes) {
    return new Head(
        turn + 1,
        done.version(),
        done.overwrites() ? done.version() : overwritten,
        newNotes,
        NOBODY,
        0,
        0);
  }

  public byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeByte(FORMAT);
          out.writeLong(turn);
          out.writeLong(version);
          out.writeLong(overwritten);
          Wire.writeBytes(out, notes);
          Wire.writeUuid(out, holder);
          out.writeInt(step);
          out.writeLong(clock);
        });
  }

  public static Head decode(byte[] bytes) throws IOException {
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
    return new Head(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        Wire.readBytes(in),
        Wire.readUuid(in),
        in.readInt(),
        in.readLong());
  }
}
