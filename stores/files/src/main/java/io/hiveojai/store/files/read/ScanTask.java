package io.hiveojai.store.files.read;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.PaimonStore;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.Split;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** What one split of a scan or a compaction reads: a range of ids, and the files that hold it. */
public final class ScanTask {
  public final Group group;
  public final int index;
  public final List<DataFile> files;
  public final Filter filter;

  public ScanTask(Group group, int index, List<DataFile> files, Filter filter) {
    this.group = group;
    this.index = index;
    this.files = files;
    this.filter = filter;
  }

  public Split toSplit(long bytes) throws IOException {
    return new Split(Wire.encode(this::write), bytes, DataFile.rowsOf(files));
  }

  public static ScanTask of(PaimonStore store, Split split) throws IOException {
    return read(store, new DataInputStream(new ByteArrayInputStream(split.state())));
  }

  public void write(DataOutput out) throws IOException {
    out.writeLong(group.snapshotId);
    out.writeUTF(group.name);
    out.writeInt(group.tasks);
    out.writeLong(group.maxSequenceNumber);
    out.writeInt(index);
    DataFile.write(files, out);
    filter.write(out);
  }

  public static ScanTask read(PaimonStore store, DataInputStream in) throws IOException {
    Group group = new Group(in.readLong(), in.readUTF(), in.readInt(), in.readLong());
    return new ScanTask(group, in.readInt(), store.readFiles(in), Filter.read(in));
  }

  /** The tasks that were cut from one set of files, and together cover all of their ids. */
  public static final class Group {
    public final long snapshotId;
    public final String name;
    public final int tasks;
    public final long maxSequenceNumber;

    public Group(long snapshotId, String name, int tasks, long maxSequenceNumber) {
      this.snapshotId = snapshotId;
      this.name = name;
      this.tasks = tasks;
      this.maxSequenceNumber = maxSequenceNumber;
    }
  }
}
