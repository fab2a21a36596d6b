package io.hiveojai.store.server;

import io.hiveojai.store.CommitMode;
import io.hiveojai.store.Wire;
import io.hiveojai.store.WriteId;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;

/** All that another process needs to carry out a commit. */
public final class Intent {
  private final WriteId write;
  private final CommitMode mode;
  private final long version;
  private final List<byte[]> parts;

  Intent(WriteId write, CommitMode mode, long version, List<byte[]> parts) {
    this.write = write;
    this.mode = mode;
    this.version = version;
    this.parts = parts;
  }

  public WriteId write() {
    return write;
  }

  public boolean overwrites() {
    return mode == CommitMode.OVERWRITE;
  }

  /** The table's, once this is carried out. */
  public long version() {
    return version;
  }

  /** The states of the parts, in order. */
  public List<byte[]> parts() {
    return parts;
  }

  byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          Wire.writeUuid(out, write.uuid());
          out.writeLong(write.baseVersion());
          out.writeUTF(mode.name());
          out.writeLong(version);
          Wire.writeList(out, parts);
        });
  }

  static Intent decode(byte[] bytes) throws IOException {
    DataInput in = Wire.input(bytes);
    return new Intent(
        new WriteId(Wire.readUuid(in), in.readLong()),
        CommitMode.valueOf(in.readUTF()),
        in.readLong(),
        Wire.readList(in));
  }
}
