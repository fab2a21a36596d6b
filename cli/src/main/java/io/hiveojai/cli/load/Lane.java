package io.hiveojai.cli.load;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One part of a load, which a thread of its own sorts and writes. */
final class Lane {
  private static final int CHUNK_BYTES = 256 << 10;
  private static final int QUEUED_BYTES = 32 << 20;

  private final BlockingQueue<Optional<Chunk>> queue = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(QUEUED_BYTES);
  private final FutureTask<StagedPart> part;
  private final Thread thread;
  private Chunk filling = new Chunk();
  private long bytes;
  private volatile boolean cancelled;

  Lane(DocumentWriter writer) {
    part = new FutureTask<>(() -> write(writer));
    thread = new Thread(part, "load");
    thread.setDaemon(true);
    thread.start();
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

  /** No more documents will come. */
  void end() throws IOException {
    send();
    queue.add(Optional.empty());
  }

  StagedPart await() throws IOException {
    try {
      return Uninterruptibles.getUninterruptibly(part);
    } catch (ExecutionException e) {
      Throwables.propagateIfPossible(e.getCause(), IOException.class);
      throw new IOException(e.getCause());
    }
  }

  /** Returns once the thread has deleted what it spilled. */
  void cancel() {
    cancelled = true;
    queue.add(Optional.empty());
    Uninterruptibles.joinUninterruptibly(thread);
  }

  private void send() throws IOException {
    while (!Uninterruptibles.tryAcquireUninterruptibly(
        room, roomFor(filling), 100, TimeUnit.MILLISECONDS)) {
      if (part.isDone()) {
        await();
      }
    }
    bytes += filling.bytes();
    queue.add(Optional.of(filling));
    filling = new Chunk();
  }

  private static int roomFor(Chunk chunk) {
    return Math.min(QUEUED_BYTES, chunk.bytes());
  }

  private StagedPart write(DocumentWriter writer) throws IOException, InterruptedException {
    try (writer) {
      for (Optional<Chunk> next = queue.take(); next.isPresent(); next = queue.take()) {
        stopIfCancelled();
        next.get().forEach(writer::put);
        room.release(roomFor(next.get()));
      }
      stopIfCancelled();
      return writer.finish(this::stopIfCancelled);
    }
  }

  private void stopIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }
}
