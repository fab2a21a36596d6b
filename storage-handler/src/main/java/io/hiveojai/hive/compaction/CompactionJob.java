package io.hiveojai.hive.compaction;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.TaskAttempt;
import io.hiveojai.hive.write.TaskResults;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Runs a full compaction in the tasks of a scan. Each task compacts its split and stages the result
 * as a part of the statement's write, so that Hive's commit of the INSERT publishes them all.
 */
public final class CompactionJob {
  private static final String NOTE = "scan.compacts";

  private CompactionJob() {}

  /** Whether the table's one scan is filtered by the function alone, and feeds the table itself. */
  public static boolean isAskedFor(PlannedTable table, JobConf job) throws IOException {
    Optional<Properties> sink = sinkOf(table, job);
    return sink.isPresent()
        && PlannedWrite.operationOf(TableProperties.of(sink.get())).isOfInsert();
  }

  /** The table as the splits of a compaction carry it, so that their tasks know what to do. */
  public static PlannedTable marked(PlannedTable table) throws IOException {
    return table.withNote(NOTE, "");
  }

  /** Compacts the split if its table is {@link #marked}, and returns whether it did. */
  public static boolean runIfMarked(
      PlannedTable table, @Nullable Split split, JobConf job, Reporter reporter)
      throws IOException {
    if (split == null || !table.hasNote(NOTE)) {
      return false;
    }
    Properties sink = sinkOf(table, job).orElseThrow(() -> new IOException(CompactFunction.USAGE));
    PlannedWrite write = PlannedWrite.unpack(sink.getProperty(PlannedWrite.KEY));
    TaskAttempt attempt = TaskAttempt.of(write.sinkName(), NOTE, job);
    StagedPart part = write.open(job).compact(write.id(), split, reporter::progress);
    new TaskResults(write.folder(), job).add(attempt, 1, part);
    return true;
  }

  private static Optional<Properties> sinkOf(PlannedTable table, JobConf job) {
    TableSpec spec = table.spec();
    return ScanPlan.sinkOfSelfInsert(
        spec.hiveName(), spec.columnNames(), CompactFunction.class, job);
  }
}
