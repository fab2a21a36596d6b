package io.hiveojai.hive.read;

import io.hiveojai.compat.HiveErrors;
import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.SessionLoaderRedirect;
import io.hiveojai.hive.compaction.CompactionJob;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.vector.RowBatches;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads document tables. It holds no state, because Hive shares instances (HIVE-27582). Under ADD
 * JAR, Hive calls it through {@link io.hiveojai.compat.InputFormatProxy}, whose rules it must keep.
 */
public class DocumentInputFormat extends SessionLoaderRedirect
    implements InputFormat<NullWritable, Writable>,
        VectorizedInputFormatInterface,
        CombineHiveInputFormat.AvoidSplitCombination,
        JobConfigurable {
  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    InputFormat<NullWritable, Writable> own = ofSession(job);
    if (own != this) {
      return own.getSplits(job, hint);
    }
    try {
      return InputSplitPlanner.planSplits(job);
    } catch (IOException e) {
      throw HiveErrors.inGetSplits(e);
    }
  }

  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    InputFormat<NullWritable, Writable> own = ofSession(job);
    if (!(split instanceof DocumentSplit) && own != this) {
      return own.getRecordReader(split, job, reporter);
    }
    DocumentSplit input = (DocumentSplit) split;
    PlannedTable table = input.table();
    if (CompactionJob.runIfMarked(table, input.split(), job, reporter)) {
      input = new DocumentSplit(input.getPath(), table.pack(), null);
    }
    TableMapping mapping = table.spec().mapping();
    Optional<VectorizedRowBatchCtx> context = ScanPlan.batchContext(mapping.tableName(), job);
    if (context.isPresent()) {
      RowBatches batches = new RowBatches(context.get(), mapping, input, job);
      return new DocumentBatchReader(table, input, batches, job, reporter);
    }
    BitSet wanted = DocumentRowReader.wantedColumns(job, mapping.columns().size());
    return new DocumentRowReader(table, input, wanted, job, reporter);
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[] {VectorizedSupport.Support.DECIMAL_64};
  }

  /** Otherwise CombineHiveInputFormat would skip getSplits and list the table's Hive folder. */
  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }

  /**
   * FetchOperator caches every format that is not JobConfigurable by its class name, and would hand
   * it to sessions that have loaded their own copy of the class.
   */
  @Override
  public void configure(JobConf job) {}
}
