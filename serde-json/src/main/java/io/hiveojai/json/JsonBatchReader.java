package io.hiveojai.json;

import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.vector.RowBatches;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Fills the column vectors of a vectorized task directly, without the SerDe. */
final class JsonBatchReader extends JsonSplitReader {
  /** Ends a batch of large records early. */
  private static final int TEXT_BYTES_PER_BATCH = 8 << 20;

  private final RowBatches batches;
  private final RecordConverter converter;

  JsonBatchReader(
      JsonTable table,
      FileSplit split,
      JobConf job,
      Reporter reporter,
      VectorizedRowBatchCtx context)
      throws IOException {
    super(table, split, job, reporter);
    batches = new RowBatches(context, table.mapping(), split, job);
    converter =
        new RecordConverter(
            table.mapping(), table.skips() ? table.allColumns() : batches.columns());
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    batches.begin(batch);
    int bytes = 0;
    while (batch.size < batch.getMaxSize()
        && bytes < TEXT_BYTES_PER_BATCH
        && (table.skips() ? advanceSkipping(converter) : advance(converter))) {
      bytes += records.length();
      ConversionFault malformed = table.skips() ? null : convert(converter);
      ConversionFault fault = converter.row().fault();
      if (malformed != null) {
        policy.handle(malformed, table.onMalformed());
      } else if (fault != null) {
        policy.handle(fault, table.mapping().onError());
      }
      batches.add(batch, malformed == null ? converter.row().values() : null);
    }
    return batch.size > 0;
  }

  @Override
  public Writable createValue() {
    return batches.create();
  }
}
