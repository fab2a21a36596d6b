package io.hiveojai.json;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.UsedColumns;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.PropertiesCodec;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.mapping.vector.RowBatches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** What a SerDe and a reader can find out about their task. A simple query runs without one. */
final class TaskContext {
  private static final String TABLE_NOTE = "hiveojai.json.table";

  private final @Nullable Configuration conf;

  TaskContext(@Nullable Configuration conf) {
    this.conf = conf;
  }

  /**
   * Stores the table's definition for {@link #tableOf}. Without a task, Hive's FetchOperator gives
   * a reader none of a partition's properties. But it initializes that partition's SerDe just
   * before, with the same private configuration.
   */
  void leaveForReader(JsonTable table) {
    if (conf instanceof JobConf) {
      try {
        conf.set(TABLE_NOTE, PropertiesCodec.pack(table.essentials()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The table or partition that a reader's file belongs to. */
  static JsonTable tableOf(Path file, JobConf job) throws IOException {
    Optional<TableProperties> planned =
        ScanPlan.partitionOf(file, job)
            .map(
                part ->
                    TableProperties.of(part.getTableDesc().getProperties(), part.getProperties()));
    String note = job.get(TABLE_NOTE);
    String serde = planned.map(p -> p.asMap().get("serialization.lib")).orElse(null);
    if (planned.isPresent() ? !JsonSerDe.class.getName().equals(serde) : note == null) {
      throw new IOException(
          String.format(
              "Cannot read %s: JsonInputFormat needs ROW FORMAT SERDE '%s'.",
              file, JsonSerDe.class.getName()));
    }
    try {
      JsonTable table =
          new JsonTable(
              planned.isPresent()
                  ? planned.get()
                  : new TableProperties(PropertiesCodec.unpack(note)));
      table.refuseLineCounts();
      return table;
    } catch (DefinitionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** A vectorized task asks a SerDe for every column of a row, and then keeps only these. */
  BitSet readableColumns(JsonTable table) {
    return conf == null || !isInMapTask()
        ? table.allColumns()
        : ScanPlan.batchContext(table.mapping().tableName(), conf)
            .map(RowBatches::wanted)
            .orElseGet(table::allColumns);
  }

  /** The struct members of each column that the task can use. */
  IntFunction<Projection> usedMembers(JsonTable table) {
    IntFunction<Projection> all = column -> Projection.ALL;
    return conf instanceof JobConf && isInMapTask()
        ? ScanPlan.batchContext(table.mapping().tableName(), conf)
            .map(batches -> usedMembers(table, batches, (JobConf) conf))
            .orElse(all)
        : all;
  }

  /** The error column tells of a fault in any member, so with it all of them are used. */
  static IntFunction<Projection> usedMembers(
      JsonTable table, VectorizedRowBatchCtx batches, JobConf job) {
    // A partition may know a column by an older name, but has it in the same place.
    List<String> names = Arrays.asList(batches.getRowColumnNames());
    Projection used =
        table.errorColumn() == null
            ? Projection.of(UsedColumns.of(table.mapping().tableName(), names, job))
            : Projection.ALL;
    return column -> {
      Projection within = column < names.size() ? used.within(names.get(column)) : null;
      return within == null ? Projection.ALL : within;
    };
  }

  /** Where a line of a text file is. Hive keeps track of that only in a task. */
  Optional<String> placeOfLine(JsonTable table, BinaryComparable line) {
    if (conf == null) {
      return Optional.empty();
    }
    if (!isInMapTask() || ScanPlan.scansOf(table.mapping().tableName(), conf).isEmpty()) {
      return LineLocator.placeOf(line, conf);
    }
    IOContext io = IOContextMap.get(conf);
    if (io.getInputPath() == null) {
      return Optional.empty();
    }
    // In a sequence or a compressed file, Hive's position is only that of a block.
    return Optional.of(
        LineLocator.placeIn(io.getInputPath(), io.getCurrentBlockStart(), line, conf)
            .orElse(
                "a record near byte " + io.getCurrentBlockStart() + " of " + io.getInputPath()));
  }

  Reporter reporter() {
    MapredContext task = MapredContext.get();
    return task == null || task.getReporter() == null ? Reporter.NULL : task.getReporter();
  }

  private static boolean isInMapTask() {
    return MapredContext.get() != null && MapredContext.get().isMap();
  }
}
