package io.hiveojai.store.files.read;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.FileEntries;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.UUID;

/** What one split of a scan or a compaction reads: a range of ids, and the files that hold it. */
public final class ScanTask {
  public final Group group;
  public final int index;
  public final List<DataFile> files;

  /** The files whose marks those lack. They may be among them. */
  public final List<DataFile> newer;

  public final Filter filter;

  public ScanTask(
      Group group, int index, List<DataFile> files, List<DataFile> newer, Filter filter) {
    this.group = group;
    this.index = index;
    this.files = files;
    this.newer = newer;
    this.filter = filter;
  }

  public Split toSplit(long bytes, long rows) throws IOException {
    return new Split(Wire.encode(this::write), bytes, rows);
  }

  public static ScanTask of(FileTable table, Split split) throws IOException {
    return read(table, Wire.input(split.state()));
  }

  public void write(DataOutput out) throws IOException {
    out.writeLong(group.snapshotId);
    out.writeUTF(group.name);
    out.writeInt(group.tasks);
    out.writeInt(index);
    FileEntries.write(files, out);
    FileEntries.write(newer, out);
    filter.write(out);
  }

  public static ScanTask read(FileTable table, DataInput in) throws IOException {
    Group group = new Group(in.readLong(), in.readUTF(), in.readInt());
    return new ScanTask(
        group, in.readInt(), table.readFiles(in), table.readFiles(in), Filter.read(in));
  }

  /** The tasks that were cut from one set of files, and together cover all of their ids. */
  public static final class Group {
    public final long snapshotId;
    public final String name;
    public final int tasks;

    public Group(long snapshotId, int tasks) {
      this(snapshotId, UUID.randomUUID().toString(), tasks);
    }

    private Group(long snapshotId, String name, int tasks) {
      this.snapshotId = snapshotId;
      this.name = name;
      this.tasks = tasks;
    }
  }
}
