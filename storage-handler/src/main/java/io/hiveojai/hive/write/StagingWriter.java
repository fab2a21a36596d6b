package io.hiveojai.hive.write;

import io.hiveojai.hive.commit.TaskAttempt;
import io.hiveojai.hive.commit.Write;
import io.hiveojai.store.DocumentWriter;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Stages the rows of one task attempt, and reports them for the commit. */
final class StagingWriter implements FileSinkOperator.RecordWriter {
  private final Write write;
  private final TaskAttempt attempt;
  private final @Nullable Progressable progress;
  private final DocumentWriter documents;
  private long rows;
  private boolean closed;

  StagingWriter(Write write, TaskAttempt attempt, @Nullable Progressable progress)
      throws IOException {
    this.write = write;
    this.attempt = attempt;
    this.progress = progress;
    documents = write.stage();
  }

  @Override
  public void write(Writable record) throws IOException {
    DocumentWritable document = (DocumentWritable) record;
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
      if (rows > 0) {
        write.report(attempt, rows, abort ? null : staged.finish(this::reportProgress));
      }
    }
  }

  private void reportProgress() {
    if (progress != null) {
      progress.progress();
    }
  }
}
