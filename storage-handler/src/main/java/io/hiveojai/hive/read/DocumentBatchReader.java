package io.hiveojai.hive.read;

import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.mapping.vector.BatchFiller;
import io.hiveojai.mapping.vector.RowBatches;
import java.io.IOException;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Fills the column vectors of a vectorized task directly, without the SerDe. */
final class DocumentBatchReader extends DocumentSplitReader {
  private final RowBatches batches;
  private final BatchFiller filler;

  DocumentBatchReader(
      PlannedTable table, DocumentSplit input, RowBatches batches, JobConf job, Reporter reporter)
      throws IOException {
    super(table, input, batches.columns(), job, reporter);
    this.batches = batches;
    filler = new BatchFiller(table.spec().mapping(), batches, this::handle);
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    filler.fill(
        batch,
        documents == null ? Collections.emptyList() : documents.nextBatch(batch.getMaxSize()));
    return batch.size > 0;
  }

  @Override
  public Writable createValue() {
    return batches.create();
  }
}
