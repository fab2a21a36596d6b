package io.hiveojai.hive.read;

import io.hiveojai.hive.table.PlannedTable;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Hands Hive one row at a time. */
final class RowReader extends SplitReader {
  RowReader(PlannedTable table, DocumentSplit input, JobConf job, Reporter reporter)
      throws IOException {
    super(table, input, wantedColumns(job, table.spec().mapping().columns().size()), job, reporter);
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    @Nullable Object[] row = nextRow();
    if (row != null) {
      ((RowWritable) value).set(row);
    }
    return row != null;
  }

  @Override
  public Writable createValue() {
    return new RowWritable();
  }

  private static BitSet wantedColumns(JobConf job, int columns) {
    BitSet wanted = new BitSet();
    if (ColumnProjectionUtils.isReadAllColumns(job)) {
      wanted.set(0, columns);
    } else {
      // The list may repeat a column, and hold those of other tables in the job.
      ColumnProjectionUtils.getReadColumnIDs(job).stream()
          .filter(column -> column < columns)
          .forEach(wanted::set);
    }
    return wanted;
  }
}
