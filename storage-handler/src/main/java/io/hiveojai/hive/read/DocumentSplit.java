package io.hiveojai.hive.read;

import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.store.read.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/** A store's split with the table that it belongs to. HiveInputFormat accepts only a FileSplit. */
public final class DocumentSplit extends FileSplit {
  /** LLAP ignores the lowest three bits of a start. */
  private static final long START_STEP = 8;

  private String table = "";
  private @Nullable Split split;

  /** For Hadoop, which then calls {@link #readFields}. */
  public DocumentSplit() {}

  /** A null split holds no documents. */
  DocumentSplit(Path location, String table, @Nullable Split split) {
    this(location, 0, table, split);
  }

  /**
   * All splits of a table have the same path, so the start tells them apart. LLAP picks a daemon by
   * it, and Tez orders splits of equal size by it. It depends only on the split's position in the
   * scan, so that the next run places the split alike.
   */
  DocumentSplit(Path location, int position, String table, @Nullable Split split) {
    super(location, position * START_STEP, split == null ? 0 : split.bytes(), new String[0]);
    this.table = table;
    this.split = split;
  }

  PlannedTable table() throws IOException {
    return PlannedTable.unpack(table);
  }

  @Nullable Split split() {
    return split;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    Text.writeString(out, table);
    out.writeBoolean(split != null);
    if (split != null) {
      out.writeInt(split.state().length);
      out.write(split.state());
      out.writeLong(split.rows());
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    table = Text.readString(in);
    split = null;
    if (in.readBoolean()) {
      byte[] state = new byte[in.readInt()];
      in.readFully(state);
      split = new Split(state, getLength(), in.readLong());
    }
  }
}
