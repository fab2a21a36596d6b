package io.hiveojai.hive.read;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Hive4;
import io.hiveojai.compat.HiveVersion;
import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.UsedColumns;
import io.hiveojai.hive.compaction.CompactionJob;
import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.pushdown.ExprNodeTranslator;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** One scan of a table, from its plan to its splits. */
public final class InputSplitPlanner {
  /** The job property that holds the plan. Hive sets it anew before each table's splits. */
  public static final String KEY = "hiveojai.scan";

  private static final String SPLIT_SIZE = "mapreduce.input.fileinputformat.split.maxsize";
  private static final long LARGEST_SPLIT = 128 << 20;

  private InputSplitPlanner() {}

  public static PlannedTable planned(JobConf job) throws IOException {
    String packed = job.get(KEY);
    if (packed == null) {
      throw new IOException(
          "Cannot read a document table without its storage handler. Create it with STORED BY.");
    }
    return PlannedTable.unpack(packed);
  }

  /** Hive shows a handler the operators of a scan only when it asks for an estimate. */
  public static void noteUsedParts(TableScanOperator scan, JobConf job) throws IOException {
    UsedColumns.listIn(scan, planned(job).spec().mapping());
  }

  static InputSplit[] planSplits(JobConf job) throws IOException {
    PlannedTable planned = planned(job);
    String packed = job.get(KEY);
    DocumentTable table = planned.open(job);
    Optional<AsOf> clause = asOfClause(planned.spec(), job);
    long version =
        clause.isPresent() ? clause.get().versionIn(table, CurrentQuery.of(job)) : planned.version();
    // Hive finds a split's table by this path.
    Path location = FileInputFormat.getInputPaths(job)[0];
    long splitBytes = Math.max(1, Math.min(LARGEST_SPLIT, job.getLong(SPLIT_SIZE, LARGEST_SPLIT)));
    if (CompactionJob.isAskedFor(planned, job)) {
      return CompactionJob.planSplits(planned, location, splitBytes, job);
    }
    List<InputSplit> splits = new ArrayList<>();
    for (Split split : table.planSplits(version, filterOf(planned.spec(), job), splitBytes)) {
      splits.add(new DocumentSplit(location, packed, split));
    }
    if (splits.isEmpty()) {
      // Without a task, an aggregate over an empty table would have no row.
      splits.add(new DocumentSplit(location, packed, null));
    }
    return splits.toArray(new InputSplit[0]);
  }

  /** The job's own settings may be left over from another table, so the plan has the last word. */
  private static Optional<AsOf> asOfClause(TableSpec table, JobConf job) throws IOException {
    if (!HiveVersion.READS_AS_OF) {
      return Optional.empty();
    }
    Set<List<@Nullable String>> clauses = new HashSet<>();
    ScanPlan.of(job)
        .ifPresent(
            plan ->
                plan.scansOf(table.hiveName())
                    .forEach(scan -> clauses.add(Hive4.asOfClauses(scan.getConf()))));
    if (clauses.size() > 1) {
      throw new IOException(
          "Cannot read two versions of table "
              + table.hiveName()
              + " in one MapReduce job. Use Tez, or a second table with 'ojai.as.of'.");
    }
    String millis = job.get(TableScanDesc.AS_OF_TIMESTAMP);
    List<@Nullable String> clause =
        clauses.isEmpty()
            ? Arrays.asList(job.get(TableScanDesc.AS_OF_VERSION), millis)
            : clauses.iterator().next();
    String number = clause.get(0);
    if (number != null) {
      return Optional.of(AsOf.parse(number));
    }
    return clause.get(1) == null
        ? Optional.empty()
        : Optional.of(AsOf.time(Long.parseLong(millis)));
  }

  /**
   * The condition that Hive puts into the job can be one alias's of several, or left over from
   * another table. So whatever the plan's own filters keep is read as well.
   */
  private static Filter filterOf(TableSpec table, JobConf job) {
    String pushed = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    if (pushed == null) {
      return Filter.ALL;
    }
    ExprNodeTranslator conditions = new ExprNodeTranslator(table);
    List<Condition> filters = new ArrayList<>();
    filters.add(conditions.of(SerializationUtilities.deserializeExpression(pushed)));
    ScanPlan.of(job)
        .map(plan -> plan.scansOf(table.hiveName()))
        .ifPresent(scans -> scans.forEach(scan -> filters.add(conditions.keptBelow(scan))));
    return Filter.of(Condition.anyOf(filters));
  }
}
