package io.hiveojai.hive.write;

import io.hiveojai.compat.JobSettings;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.hive.plan.PlannedCtas;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.SinkOperation;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Stages the rows of one task attempt, and reports the result for the commit. */
final class StagingWriter implements FileSinkOperator.RecordWriter {
  /** Starts the staging at the first row. It is null if the sink's rows are to be thrown away. */
  private final @Nullable IOSupplier<DocumentWriter> staging;

  private final TaskResults results;
  private final TaskAttempt attempt;
  private final Runnable heartbeat;
  private @Nullable DocumentWriter documents;
  private long rows;
  private boolean closed;

  private StagingWriter(TableProperties sink, Path sinkFolder, JobConf job, Runnable heartbeat)
      throws IOException, DefinitionException {
    this.heartbeat = heartbeat;
    TableSpec spec = TableSpec.of(sink);
    Optional<PlannedCtas> planned = PlannedCtas.of(sink);
    if (planned.isPresent()) {
      CtasStaging ctas = new CtasStaging(planned.get(), job);
      staging = () -> ctas.stage(spec);
      results = ctas.results;
      attempt = TaskAttempt.of(planned.get().folder().getName(), sinkFolder.getName(), job);
    } else {
      PlannedWrite write = PlannedWrite.unpack(sink.asMap().get(PlannedWrite.KEY));
      staging = write.operation().isIdle() ? null : () -> stage(write, spec, job);
      results = new TaskResults(write.folder(), job);
      attempt = TaskAttempt.of(write.sinkName(), sinkFolder.getName(), job);
    }
  }

  static FileSinkOperator.RecordWriter open(
      Properties table, Path sinkFolder, JobConf job, @Nullable Progressable progress)
      throws IOException {
    TableProperties sink = TableProperties.of(table);
    // Sinks get their operations in the order that Hive plans them, which could change.
    if (PlannedWrite.operationOf(sink).takesIdsAlone()
        != JobSettings.isDeleteSink(sink.tableName(), job)) {
      throw new IOException(
          "Cannot change table "
              + sink.tableName()
              + ": this Hive plans the statement in an unknown way.");
    }
    try {
      return new StagingWriter(
          sink, sinkFolder, job, progress == null ? () -> {} : progress::progress);
    } catch (DefinitionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static DocumentWriter stage(PlannedWrite write, TableSpec spec, JobConf job)
      throws IOException {
    DocumentTable table = write.open(job);
    WriteId id = write.id();
    SinkOperation operation = write.operation();
    if (operation.takesIdsAlone() && !operation.checked().isEmpty()) {
      ReadCheck check = new ReadCheck(spec, operation);
      return operation.deletes() ? table.stageDeletions(id, check) : table.stageChecks(id, check);
    }
    if (operation.deletes()) {
      return table.stageDeletions(id);
    }
    return operation.edits()
        ? table.stageEdits(id, spec.fields(), new RowEditor(spec, operation))
        : table.stage(id, spec.fields());
  }

  @Override
  public void write(Writable record) throws IOException {
    if (documents == null) {
      if (staging == null) {
        return;
      }
      documents = staging.get();
    }
    DocumentWritable document = (DocumentWritable) record;
    documents.put(document.id, document.fields);
    rows++;
  }

  /** When a task fails, Hive 4 calls this twice and Hive 3 never. */
  @Override
  public void close(boolean abort) throws IOException {
    if (closed || staging == null) {
      return;
    }
    closed = true;
    try (DocumentWriter staged = documents) {
      if (staged != null && rows > 0) {
        results.add(attempt, rows, abort ? null : staged.finish(heartbeat));
      } else if (!abort && attempt.isRetry()) {
        // Without a result of this attempt, the commit would take the rows of the earlier one.
        results.add(attempt, 0, null);
      }
    }
  }
}
