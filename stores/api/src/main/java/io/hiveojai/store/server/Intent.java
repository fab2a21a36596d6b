package io.hiveojai.store.server;

import io.hiveojai.store.CommitMode;
import io.hiveojai.store.Wire;
import io.hiveojai.store.WriteId;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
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

  public int partCount() {
    return parts.size();
  }

  /** In order. */
  public <T> List<T> parts(Decoder<T> decoder) throws IOException {
    List<T> decoded = new ArrayList<>();
    for (byte[] state : parts) {
      decoded.add(decoder.decode(state));
    }
    return decoded;
  }

  /** Reads a store's own state of a part. */
  public interface Decoder<T> {
    T decode(byte[] state) throws IOException;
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
