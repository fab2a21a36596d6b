package io.hiveojai.cli.load;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.io.BackgroundTask;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** Feeds one {@link DocumentWriter} on a thread of its own, through a queue of bounded size. */
final class WriterThread {
  private static final int CHUNK_BYTES = 256 << 10;

  /** Leaves room for the document that fills a chunk. */
  private static final int CHUNK_CAPACITY = CHUNK_BYTES + CHUNK_BYTES / 8;

  private static final int QUEUED_BYTES = 32 << 20;

  private final BlockingQueue<Optional<DocumentChunk>> queue = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(QUEUED_BYTES);
  private final CompletableFuture<Void> writerClosed = new CompletableFuture<>();
  private final BackgroundTask<StagedPart> task;
  private DocumentChunk filling = new DocumentChunk(CHUNK_CAPACITY);
  private long bytes;
  private volatile boolean cancelled;

  WriterThread(DocumentWriter writer) {
    task = new BackgroundTask<>("load", () -> write(writer));
  }

  void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    filling.add(id, fields);
    if (filling.bytes() >= CHUNK_BYTES) {
      send();
    }
  }

  long bytes() {
    return bytes;
  }

  void endInput() throws IOException {
    send();
    filling = new DocumentChunk(0);
    queue.add(Optional.empty());
  }

  StagedPart await() throws IOException {
    return task.await();
  }

  /** Returns once the writer has been closed, which deletes its temporary files. */
  void cancel() {
    cancelled = true;
    queue.add(Optional.empty());
    writerClosed.join();
  }

  /** Waits for room in the queue. Throws the writer's failure, if it has failed. */
  private void send() throws IOException {
    room.acquireUninterruptibly(roomFor(filling));
    if (writerClosed.isDone()) {
      await();
    }
    bytes += filling.bytes();
    queue.add(Optional.of(filling));
    filling = new DocumentChunk(CHUNK_CAPACITY);
  }

  private static int roomFor(DocumentChunk chunk) {
    return Math.min(QUEUED_BYTES, chunk.bytes());
  }

  private StagedPart write(DocumentWriter writer) throws IOException {
    try (writer) {
      while (true) {
        Optional<DocumentChunk> next = Uninterruptibles.takeUninterruptibly(queue);
        stopIfCancelled();
        if (next.isEmpty()) {
          return writer.finish(this::stopIfCancelled);
        }
        next.get().forEach(writer::put);
        room.release(roomFor(next.get()));
      }
    } finally {
      writerClosed.complete(null);
      room.release(QUEUED_BYTES);
    }
  }

  private void stopIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }
}
