package io.hiveojai.hive.commit;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.HiveVersion;
import io.hiveojai.hive.plan.PlannedWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.TaskAttemptContext;

/**
 * Commits for Hive 3 on MapReduce, which calls no hook of a handler's after its jobs. Hive 3 allows
 * a statement one sink for each table, and this runs after the job that holds it. It also runs
 * under EXPLAIN ANALYZE, so it commits only a write that was announced.
 */
public final class MapReduceCommitter extends OutputCommitter {
  private static final String SINKS = "hiveojai.job.sinks";

  /** Called before the statement's jobs run, but not under EXPLAIN ANALYZE. */
  public static void announceIfNeeded(Table table, boolean overwrite)
      throws IOException, HiveException {
    if (HiveVersion.lacksCommitHook(CurrentQuery.settings())) {
      WriteCommitter.ofCurrentQuery(table).announce(overwrite);
    }
  }

  /** Adds the table to the job's commit, if it is a sink. */
  public static void enlistIfNeeded(Properties table, JobConf job) {
    String sink = table.getProperty(PlannedWrite.KEY);
    if (sink != null && HiveVersion.lacksCommitHook(job)) {
      Set<String> sinks = new LinkedHashSet<>(job.getStringCollection(SINKS));
      sinks.add(sink);
      job.setStrings(SINKS, sinks.toArray(new String[0]));
      job.setOutputCommitter(MapReduceCommitter.class);
    }
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    for (WriteCommitter write : writes(job)) {
      write.commitIfAnnounced();
    }
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext job) {
    return true;
  }

  @Override
  public void abortJob(JobContext job, int status) throws IOException {
    for (WriteCommitter write : writes(job)) {
      write.discard();
    }
  }

  private static List<WriteCommitter> writes(JobContext job) throws IOException {
    List<WriteCommitter> writes = new ArrayList<>();
    for (String sink : job.getJobConf().getStringCollection(SINKS)) {
      writes.add(new WriteCommitter(PlannedWrite.unpack(sink), job.getJobConf()));
    }
    return writes;
  }

  @Override
  public void setupJob(JobContext job) {}

  @Override
  public void setupTask(TaskAttemptContext task) {}

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) {
    return false;
  }

  @Override
  public void commitTask(TaskAttemptContext task) {}

  @Override
  public void abortTask(TaskAttemptContext task) {}
}
