package io.hiveojai.hive.commit;

import io.hiveojai.compat.HiveVersion;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.plan.PlannedWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.TaskAttemptContext;

/**
 * Commits for Hive 3 on MapReduce, which calls no hook of a handler's after its jobs. Hive 3 allows
 * a statement one sink for each table, and this runs after the job that holds it. Under EXPLAIN
 * ANALYZE the write is not announced, and so not published.
 */
public final class MapReduceCommitter extends OutputCommitter {
  private static final String SINKS = "hiveojai.job.sinks";
  private static final String ENGINE = "hive.execution.engine";

  /** Each spreads one sink over several jobs, of which none knows that it is the last. */
  private static final String[] SINK_SPLITTERS = {
    "hive.optimize.union.remove", "hive.optimize.skewjoin"
  };

  public static boolean isNeeded(Configuration conf) {
    return !HiveVersion.COMMITS_IN_MOVE_TASK && !HiveVersion.runsOnTez(conf);
  }

  public static void requireCommittable(String table, Configuration conf) throws IOException {
    if (!isNeeded(conf)) {
      return;
    }
    if (!"mr".equalsIgnoreCase(conf.get(ENGINE, "mr"))) {
      throw new IOException(
          "Cannot write table " + table + " on this engine. Run SET " + ENGINE + "=tez, or mr.");
    }
    for (String setting : SINK_SPLITTERS) {
      if (conf.getBoolean(setting, false)) {
        throw new IOException(
            String.format(
                "Cannot write table %s in one commit on Hive 3 with MapReduce while %s is on. Run"
                    + " SET %2$s=false, or use Tez.",
                table, setting));
      }
    }
  }

  /** Adds the table to the job's commit, if it is a sink. */
  public static void enlistIfNeeded(Properties table, JobConf job) {
    String sink = table.getProperty(PlannedWrite.KEY);
    if (sink != null && isNeeded(job)) {
      Set<String> sinks = new LinkedHashSet<>(job.getStringCollection(SINKS));
      sinks.add(sink);
      job.setStrings(SINKS, sinks.toArray(new String[0]));
      job.setOutputCommitter(MapReduceCommitter.class);
    }
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    for (PlannedWrite write : writes(job)) {
      write.publishIfAnnounced();
    }
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext job) {
    return true;
  }

  @Override
  public void abortJob(JobContext job, int status) throws IOException {
    for (PlannedWrite write : writes(job)) {
      write.discard();
    }
  }

  private static List<PlannedWrite> writes(JobContext job) throws IOException {
    List<PlannedWrite> writes = new ArrayList<>();
    for (String sink : job.getJobConf().getStringCollection(SINKS)) {
      writes.add(new PlannedWrite(PlannedTable.unpack(sink), job.getJobConf()));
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
