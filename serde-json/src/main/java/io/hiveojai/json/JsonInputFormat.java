package io.hiveojai.json;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.json.codec.FileText;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads JSON files of any layout for {@link JsonSerDe}. Its readers are right for any range of any
 * file, so Hive may combine and group splits as it likes. It holds no state. Under ADD JAR, Hive
 * calls it through {@link io.hiveojai.compat.InputFormatProxy}, whose rules it must keep.
 */
public final class JsonInputFormat extends FileInputFormat<NullWritable, Writable>
    implements VectorizedInputFormatInterface, JobConfigurable {
  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit input, JobConf job, Reporter reporter) throws IOException {
    FileSplit split = (FileSplit) input;
    JsonTable table = TaskContext.tableOf(split.getPath(), job);
    Optional<VectorizedRowBatchCtx> batches =
        ScanPlan.batchContext(table.mapping().tableName(), job);
    return batches.isPresent()
        ? new JsonBatchReader(table, split, job, reporter, batches.get())
        : new JsonTextReader(table, split, job, reporter);
  }

  @Override
  protected boolean isSplitable(FileSystem fs, Path file) {
    return !FileText.hasSuffix(file.getName(), fs.getConf());
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[0];
  }

  /**
   * FetchOperator caches every format that is not JobConfigurable by its class name, and would hand
   * it to sessions that have loaded their own copy of the class.
   */
  @Override
  public void configure(JobConf job) {}
}
