package io.hiveojai.store.hbase.write;

import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.KeyedDocument;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * What one task has staged: documents or deletions in id order. A small part holds them itself, and
 * a large one names its HFiles. Parts are stored in the commit intent.
 */
public final class HBasePart {
  public enum Kind {
    DOCUMENTS,
    DELETIONS
  }

  /**
   * The size that is assumed for a deleted document, to decide whether it has a row in the samples
   * family. A larger document's row may not be deleted, which only skews the size of splits.
   */
  private static final int DELETED_BYTES = 16 << 10;

  public final Kind kind;

  /** The timestamp of the cells in its files. */
  public final long timestamp;

  final List<KeyedDocument> entries = new ArrayList<>();
  final List<Path> files = new ArrayList<>();

  /** The ids that go into the family {@link HBaseLayout#SAMPLES}. */
  private final List<byte[]> samples = new ArrayList<>();

  private long rows;
  private long bytes;
  private byte[] first = HBaseLayout.EMPTY;
  private byte[] last = HBaseLayout.EMPTY;

  HBasePart(Kind kind, long timestamp) {
    this.timestamp = timestamp;
    this.kind = kind;
  }

  /** Counts and samples the next document, whether it goes to memory or to a file. */
  void count(byte[] id, byte[] fields) {
    first = rows++ == 0 ? id : first;
    last = id;
    bytes += id.length + fields.length;
    if (HBaseLayout.isSampled(
        id, kind == Kind.DELETIONS ? DELETED_BYTES : id.length + fields.length)) {
      samples.add(id);
    }
  }

  public long rows() {
    return rows;
  }

  public long bytes() {
    return bytes;
  }

  public List<Path> files() {
    return Collections.unmodifiableList(files);
  }

  public List<byte[]> samples() {
    return Collections.unmodifiableList(samples);
  }

  public boolean isInFiles() {
    return !files.isEmpty();
  }

  public IdRange span() {
    return new IdRange(first, IdRange.successor(last));
  }

  public byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeUTF(kind.name());
          out.writeLong(timestamp);
          out.writeLong(rows);
          out.writeLong(bytes);
          Wire.writeBytes(out, first);
          Wire.writeBytes(out, last);
          Wire.writeList(out, samples);
          out.writeInt(files.size());
          for (Path file : files) {
            out.writeUTF(file.toString());
          }
          out.writeInt(entries.size());
          for (KeyedDocument entry : entries) {
            Wire.writeBytes(out, entry.id());
            Wire.writeBytes(out, entry.fields());
          }
        });
  }

  public static HBasePart decode(byte[] state) throws IOException {
    DataInput in = Wire.input(state);
    HBasePart part = new HBasePart(Kind.valueOf(in.readUTF()), in.readLong());
    part.rows = in.readLong();
    part.bytes = in.readLong();
    part.first = Wire.readBytes(in);
    part.last = Wire.readBytes(in);
    part.samples.addAll(Wire.readList(in));
    for (int left = in.readInt(); left > 0; left--) {
      part.files.add(new Path(in.readUTF()));
    }
    for (int left = in.readInt(); left > 0; left--) {
      part.entries.add(new KeyedDocument(Wire.readBytes(in), Wire.readBytes(in)));
    }
    return part;
  }
}
