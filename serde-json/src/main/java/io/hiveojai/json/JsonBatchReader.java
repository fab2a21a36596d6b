package io.hiveojai.json;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.vector.RowBatches;
import java.io.IOException;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Fills the column vectors of a vectorized task directly, without the SerDe. */
final class JsonBatchReader extends JsonSplitReader {
  /** Ends a batch of large records early. */
  private static final int TEXT_BYTES_PER_BATCH = 8 << 20;

  private final RowBatches batches;
  private final RecordConverter converter;

  /** Null unless the scan reads the error column. */
  private final @Nullable BadRecordColumn errors;

  JsonBatchReader(
      JsonTable table,
      FileSplit split,
      JobConf job,
      Reporter reporter,
      VectorizedRowBatchCtx context)
      throws IOException {
    super(table, split, job, reporter);
    IntFunction<Projection> used = TaskContext.usedMembers(table, context, job);
    batches = new RowBatches(context, table.mapping(), used, split, job);
    Column error = table.errorColumn();
    errors =
        error != null && batches.columns().get(error.index())
            ? new BadRecordColumn(error, table.mapping().dialect())
            : null;
    converter =
        table.skips() || errors != null
            ? new RecordConverter(table)
            : new RecordConverter(table, batches.columns(), used);
    converter.feedVectors();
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
      @Nullable Object @Nullable [] row = malformed == null ? converter.row().values() : null;
      ConversionFault first = malformed == null ? fault : malformed;
      batches.add(batch, errors == null || first == null ? row : withError(errors, first, row));
    }
    return batch.size > 0;
  }

  private @Nullable Object[] withError(
      BadRecordColumn column, ConversionFault fault, @Nullable Object @Nullable [] row) {
    @Nullable Object[] copy =
        row == null ? new Object[table.mapping().columns().size()] : row.clone();
    copy[column.index] =
        column.describe(
            fault, file, records.offset(), records.array(), records.index(), records.length());
    return copy;
  }

  @Override
  public Writable createValue() {
    return batches.create();
  }
}
