package io.hiveojai.hive.write;

import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.write.DocumentWriter;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Stages the rows of one task attempt, and reports them for the commit. */
final class StagingWriter implements FileSinkOperator.RecordWriter {
  private final Destination destination;
  private final TaskAttempt attempt;
  private final @Nullable Progressable progress;
  private final TableSpec spec;
  private @Nullable DocumentWriter documents;
  private long rows;
  private boolean closed;

  StagingWriter(
      Destination destination,
      TableSpec spec,
      TaskAttempt attempt,
      @Nullable Progressable progress) {
    this.destination = destination;
    this.attempt = attempt;
    this.progress = progress;
    this.spec = spec;
  }

  @Override
  public void write(Writable record) throws IOException {
    DocumentWritable document = (DocumentWritable) record;
    if (documents == null) {
      documents = destination.stage(spec);
    }
    documents.put(document.id, document.fields);
    rows++;
  }

  /** When a task fails, Hive 4 calls this twice and Hive 3 never. */
  @Override
  public void close(boolean abort) throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (DocumentWriter staged = documents) {
      if (staged != null && rows > 0) {
        destination.report(attempt, rows, abort ? null : staged.finish(this::reportProgress));
      } else if (!abort && attempt.isRetry()) {
        // Else the rows of the attempt that this one replaces would count.
        destination.report(attempt, 0, null);
      }
    }
  }

  private void reportProgress() {
    if (progress != null) {
      progress.progress();
    }
  }
}
