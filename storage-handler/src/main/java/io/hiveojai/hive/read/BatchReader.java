package io.hiveojai.hive.read;

import io.hiveojai.hive.table.PlannedTable;
import io.hiveojai.mapping.vector.Batches;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Fills the column vectors of a vectorized task, past the SerDe. */
final class BatchReader extends SplitReader {
  private final Batches batches;

  BatchReader(
      PlannedTable table, DocumentSplit input, Batches batches, JobConf job, Reporter reporter)
      throws IOException {
    super(table, input, batches.columns(), job, reporter);
    this.batches = batches;
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    batches.begin(batch);
    int rows = Math.min(batch.getMaxSize(), batchRows());
    for (@Nullable Object[] row; batch.size < rows && (row = nextRow()) != null; ) {
      batches.add(batch, row);
    }
    return batch.size > 0;
  }

  @Override
  public Writable createValue() {
    return batches.create();
  }
}
