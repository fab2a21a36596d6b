package io.hiveojai.hive.write;

import io.hiveojai.compat.SessionLoaderRedirect;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.StreamingOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.util.Progressable;

/**
 * Writes document tables. Tasks only stage documents, and the statement's commit publishes them.
 * This is a StreamingOutputFormat because on Tez no other is asked for a writer by a task without
 * rows.
 */
public class DocumentOutputFormat extends SessionLoaderRedirect
    implements HiveOutputFormat<NullWritable, DocumentWritable>, StreamingOutputFormat {

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path sinkFolder,
      Class<? extends Writable> valueClass,
      boolean compressed,
      Properties table,
      Progressable progress)
      throws IOException {
    HiveOutputFormat<?, ?> own = ofSession(job);
    if (own != this) {
      return own.getHiveRecordWriter(job, sinkFolder, valueClass, compressed, table, progress);
    }
    return StagingWriter.open(table, sinkFolder, job, progress);
  }

  @Override
  public RecordWriter<NullWritable, DocumentWritable> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) throws IOException {
    throw new IOException("Cannot write a document table from a job that Hive did not plan.");
  }

  /** The table was checked when the statement was planned. */
  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) {}
}
