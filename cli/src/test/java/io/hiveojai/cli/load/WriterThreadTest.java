package io.hiveojai.cli.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.function.IORunnable;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WriterThreadTest {
  private static final ByteBuilder ID = ByteBuilder.of(new byte[1]);
  private static final ByteBuilder REST_OF_A_MEGABYTE = ByteBuilder.of(new byte[(1 << 20) - 1]);

  private final CompletableFuture<Void> finishing = new CompletableFuture<>();
  private volatile boolean closed;

  @Test
  void aFullQueueHoldsTheReaderUntilTheWriterFails() throws Exception {
    CompletableFuture<IOException> failure = new CompletableFuture<>();
    WriterThread writer =
        start(
            () -> {
              throw failure.join();
            });
    AtomicInteger queued = new AtomicInteger();
    FutureTask<Void> reading =
        new FutureTask<>(
            () -> {
              while (true) {
                writer.put(ID, REST_OF_A_MEGABYTE);
                queued.incrementAndGet();
              }
            });
    Thread reader = new Thread(reading);
    reader.start();
    while (queued.get() < 32 || reader.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }

    failure.complete(new IOException("disk full"));

    assertThatThrownBy(reading::get).hasRootCauseMessage("disk full");
    assertThat(queued).hasValue(32);
    assertThat(closed).isTrue();
  }

  @Test
  void cancelStopsAWriterThatIsFinishingAndWaitsUntilItIsClosed() throws IOException {
    WriterThread writer = start(() -> {});
    writer.endInput();
    finishing.join();

    writer.cancel();

    assertThat(closed).isTrue();
    assertThatThrownBy(writer::await).isInstanceOf(CancellationException.class);
  }

  /** The writer never finishes by itself. */
  private WriterThread start(IORunnable onPut) {
    return new WriterThread(
        new DocumentWriter() {
          @Override
          public void put(ByteBuilder id, ByteBuilder fields) throws IOException {
            onPut.run();
          }

          @Override
          public StagedPart finish(Runnable heartbeat) {
            finishing.complete(null);
            while (true) {
              heartbeat.run();
              Thread.yield();
            }
          }

          @Override
          public void close() {
            closed = true;
          }
        });
  }
}
