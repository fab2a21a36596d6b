package io.hiveojai.store.sort;

import io.hiveojai.store.io.BackgroundTask;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Copies the records of a run out in batches. While the caller works through one batch, another
 * thread makes the next. A run that fits one batch starts no thread.
 */
final class ReadAheadCursor implements AutoCloseable {
  private static final int BATCH_BYTES = 2 << 20;

  /** What the JVM adds to a record for a copy's object and its two arrays. */
  private static final int OVERHEAD_BYTES = 72;

  private final RunCursor run;
  private Queue<Copy> batch;
  private @Nullable BackgroundTask<Queue<Copy>> nextBatch;
  private boolean runHasEnded;

  ReadAheadCursor(RunCursor run) throws IOException {
    this.run = run;
    batch = readBatch();
    readAhead();
  }

  /** Null after the last record. */
  @Nullable Copy next() throws IOException {
    if (batch.isEmpty() && nextBatch != null) {
      batch = nextBatch.await();
      readAhead();
    }
    return batch.poll();
  }

  /** Returns once no thread reads the run. */
  @Override
  public void close() {
    if (nextBatch != null) {
      nextBatch.join();
    }
  }

  private void readAhead() {
    nextBatch = runHasEnded ? null : new BackgroundTask<>("merge", this::readBatch);
  }

  private Queue<Copy> readBatch() throws IOException {
    Queue<Copy> copies = new ArrayDeque<>();
    for (int bytes = 0; bytes < BATCH_BYTES; ) {
      SortRecord record = run.next();
      if (record == null) {
        runHasEnded = true;
        break;
      }
      copies.add(new Copy(record));
      bytes += record.size() + OVERHEAD_BYTES;
    }
    return copies;
  }

  /** A record in arrays of its own. */
  static final class Copy {
    final int bucket;
    final byte[] id;
    final SortRecord.Kind kind;
    final byte[] value;

    private Copy(SortRecord record) {
      bucket = record.bucket();
      id = record.id();
      kind = record.kind();
      value = record.value();
    }
  }
}
