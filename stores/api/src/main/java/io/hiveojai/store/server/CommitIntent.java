package io.hiveojai.store.server;

import io.hiveojai.function.IOFunction;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.WriteId;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of a running commit. It is stored beside the {@link CommitState}, and holds all that
 * another process needs to complete the commit.
 */
public final class CommitIntent {
  private final WriteId write;
  private final CommitMode mode;
  private final long version;
  private final List<byte[]> parts;
  private @Nullable List<?> decoded;

  CommitIntent(WriteId write, CommitMode mode, long version, List<byte[]> parts) {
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

  /** The version that the table has after this commit. */
  public long version() {
    return version;
  }

  public int partCount() {
    return parts.size();
  }

  /** In order. The parts are decoded once, so every call must give the same decoder. */
  @SuppressWarnings("unchecked")
  public <T> List<T> parts(IOFunction<byte[], T> decoder) throws IOException {
    if (decoded == null) {
      List<T> all = new ArrayList<>();
      for (byte[] part : parts) {
        all.add(decoder.apply(part));
      }
      decoded = Collections.unmodifiableList(all);
    }
    return (List<T>) decoded;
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

  static CommitIntent decode(byte[] bytes) throws IOException {
    DataInput in = Wire.input(bytes);
    return new CommitIntent(
        new WriteId(Wire.readUuid(in), in.readLong()),
        CommitMode.valueOf(in.readUTF()),
        in.readLong(),
        Wire.readList(in));
  }
}
