package io.hiveojai.store.hbase;

import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.KeyedDocument;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Documents or deletions in id order: a few in memory, or many in HFiles. */
final class Part {
  enum Kind {
    DOCUMENTS,
    DELETIONS
  }

  final Kind kind;

  /** The timestamp of the cells in its files. */
  final long stamp;

  final List<KeyedDocument> entries = new ArrayList<>();
  final List<Path> files = new ArrayList<>();

  /** The ids that {@link Samples} marks. */
  final List<byte[]> samples = new ArrayList<>();

  long rows;
  long bytes;
  private byte[] first = Layout.NONE;
  private byte[] last = Layout.NONE;

  Part(Kind kind, long stamp) {
    this.stamp = stamp;
    this.kind = kind;
  }

  /** Accounts for the next document, wherever it is kept. */
  void count(byte[] id, byte[] fields) {
    first = rows++ == 0 ? id : first;
    last = id;
    bytes += id.length + fields.length;
    if (Samples.marks(
        id, kind == Kind.DELETIONS ? Samples.DELETED_BYTES : id.length + fields.length)) {
      samples.add(id);
    }
  }

  boolean isInFiles() {
    return !files.isEmpty();
  }

  IdRange span() {
    return new IdRange(first, IdRange.successor(last));
  }

  byte[] encode() throws IOException {
    return Wire.encode(
        out -> {
          out.writeUTF(kind.name());
          out.writeLong(stamp);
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

  static Part decode(byte[] state) throws IOException {
    DataInput in = Wire.input(state);
    Part part = new Part(Kind.valueOf(in.readUTF()), in.readLong());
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
