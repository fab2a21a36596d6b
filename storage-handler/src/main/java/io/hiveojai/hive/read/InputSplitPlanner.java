package io.hiveojai.hive.read;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.TimeTravel;
import io.hiveojai.hive.compaction.CompactionJob;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Divides one scan of a table into Hive's input splits. */
final class InputSplitPlanner {
  private static final String SPLIT_SIZE = "mapreduce.input.fileinputformat.split.maxsize";
  private static final long LARGEST_SPLIT = 128 << 20;

  private InputSplitPlanner() {}

  static InputSplit[] planSplits(JobConf job) throws IOException {
    PlannedTable planned = PlannedTable.ofScan(job);
    String name = planned.spec().hiveName();
    DocumentTable table = planned.open(job);
    Optional<AsOf> clause = TimeTravel.clauseOf(name, job, AsOf::time, AsOf::parse);
    long version =
        clause.isPresent()
            ? clause.get().versionIn(table, CurrentQuery.timeZone(job))
            : planned.version();
    long splitBytes = Math.max(1, Math.min(LARGEST_SPLIT, job.getLong(SPLIT_SIZE, LARGEST_SPLIT)));
    List<@Nullable Split> splits = new ArrayList<>();
    if (!CompactionJob.isAskedFor(planned, job)) {
      splits.addAll(
          table.planSplits(version, ScanPushDown.filterOf(planned.spec(), job), splitBytes));
    } else if (!ScanPlan.isExplainAnalyze(name, job)) {
      // EXPLAIN ANALYZE never commits, so a plan would block other compactions for half an hour.
      return wrap(table.planCompaction(splitBytes), CompactionJob.marked(planned), job);
    }
    if (splits.isEmpty()) {
      // Without a task, an aggregate over an empty table would have no row.
      splits.add(null);
    }
    return wrap(splits, planned, job);
  }

  private static InputSplit[] wrap(
      List<? extends @Nullable Split> splits, PlannedTable table, JobConf job) throws IOException {
    // Hive finds a split's table by this path.
    Path location = FileInputFormat.getInputPaths(job)[0];
    String packed = table.pack();
    return IntStream.range(0, splits.size())
        .mapToObj(i -> new DocumentSplit(location, i, packed, splits.get(i)))
        .toArray(InputSplit[]::new);
  }
}
