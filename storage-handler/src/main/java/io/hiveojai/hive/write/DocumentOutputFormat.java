package io.hiveojai.hive.write;

import io.hiveojai.compat.SessionLoaderRedirect;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.SinkOperation;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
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
 * Writes document tables. Tasks only stage; the statement's commit publishes. On Tez, only a
 * StreamingOutputFormat is asked for a writer by a task that has no rows.
 */
public class DocumentOutputFormat extends SessionLoaderRedirect
    implements HiveOutputFormat<NullWritable, DocumentWritable>, StreamingOutputFormat {
  private static final String OPERATION = "file.sink.write.operation.";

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
    TableProperties sink = TableProperties.of(table);
    SinkOperation effect = PlannedWrite.effectOf(sink);
    // Effects go to sinks by their order, which another version of Hive might change.
    if (effect.takesIdsAlone() != "DELETE".equals(job.get(OPERATION + sink.tableName()))) {
      throw new IOException(
          "Cannot change table "
              + sink.tableName()
              + ": this Hive plans the statement in an unknown way.");
    }
    Destination destination = Destination.of(table, job);
    try {
      return effect.isIdle()
          ? new Discarding()
          : new StagingWriter(
              destination,
              TableSpec.of(sink),
              TaskAttempt.of(destination, sinkFolder, job),
              progress);
    } catch (DefinitionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public RecordWriter<NullWritable, DocumentWritable> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) throws IOException {
    throw new IOException("Cannot write a document table from a job that Hive did not plan.");
  }

  /** The table was checked when the statement was planned. */
  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) {}

  private static final class Discarding implements FileSinkOperator.RecordWriter {
    @Override
    public void write(Writable row) {}

    @Override
    public void close(boolean abort) {}
  }
}
