package io.hiveojai.hive.write;

import io.hiveojai.compat.JobSettings;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.mapred.JobConf;

/** One attempt at one task of a write. A retry, or a speculative twin, belongs to the same task. */
public final class TaskAttempt {
  final String task;
  final int number;

  /** False if an attempt starts only once the one before it has failed. */
  final boolean mayHaveTwin;

  TaskAttempt(String task, int number, boolean mayHaveTwin) {
    this.task = task;
    this.number = number;
    this.mayHaveTwin = mayHaveTwin;
  }

  /** Whether an earlier attempt may have reported rows. */
  boolean isRetry() {
    return number > 0;
  }

  public static TaskAttempt of(String sink, String sinkFolder, JobConf job) {
    // The id looks like attempt_1700000000000_0001_m_000003_0. On Tez it does not tell vertices
    // apart, so the vertex's name is added. The branches of a UNION in one vertex differ only in
    // their folder.
    String id = job.get("mapreduce.task.attempt.id");
    int cut = id.lastIndexOf('_');
    String vertex = job.get(Operator.CONTEXT_NAME_KEY, "");
    String task = String.join(" ", sink, sinkFolder, vertex, id.substring(0, cut));
    return new TaskAttempt(
        task, Integer.parseInt(id.substring(cut + 1)), JobSettings.maySpeculate(job));
  }
}
