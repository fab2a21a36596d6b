package io.hiveojai.store.files;

import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.io.DataInputDeserializer;
import org.apache.paimon.io.DataInputView;
import org.apache.paimon.io.DataOutputSerializer;
import org.apache.paimon.io.DataOutputView;

/**
 * One task's share of a scan or a compaction: an id range, and the files that hold its documents.
 */
final class Share {
  final Whole whole;
  final int index;
  final List<DataFile> files;
  final Filter filter;

  Share(Whole whole, int index, List<DataFile> files, Filter filter) {
    this.whole = whole;
    this.index = index;
    this.files = files;
    this.filter = filter;
  }

  Split toSplit(long bytes) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(1024);
    write(out);
    return new Split(out.getCopyOfBuffer(), bytes, DataFile.rowsOf(files));
  }

  static Share of(PaimonStore store, Split split) throws IOException {
    return read(store, new DataInputDeserializer(split.state()));
  }

  void write(DataOutputView out) throws IOException {
    out.writeLong(whole.snapshotId);
    out.writeUTF(whole.name);
    out.writeInt(whole.shares);
    out.writeLong(whole.highestStamp);
    out.writeInt(index);
    DataFile.write(files, out);
    filter.write(out);
  }

  static Share read(PaimonStore store, DataInputView in) throws IOException {
    Whole whole = new Whole(in.readLong(), in.readUTF(), in.readInt(), in.readLong());
    return new Share(whole, in.readInt(), DataFile.read(store, in), Filter.read(in));
  }

  /** The files of a snapshot that were divided into shares together. */
  static final class Whole {
    final long snapshotId;
    final String name;
    final int shares;
    final long highestStamp;

    Whole(long snapshotId, String name, int shares, long highestStamp) {
      this.snapshotId = snapshotId;
      this.name = name;
      this.shares = shares;
      this.highestStamp = highestStamp;
    }
  }
}
