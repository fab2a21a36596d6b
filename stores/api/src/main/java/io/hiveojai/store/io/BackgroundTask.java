package io.hiveojai.store.io;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveojai.function.IOSupplier;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs one piece of work on a new thread, which ends with it.
 *
 * <p>A pool would not do. Its idle threads would keep a closed Hive session's classes loaded, and a
 * reused thread would run as the Hadoop user who first started it.
 */
public final class BackgroundTask<T> {
  private final FutureTask<T> task;
  private final Thread thread;

  public BackgroundTask(String purpose, IOSupplier<T> work) {
    task = new FutureTask<>(work::get);
    thread = new Thread(task, "hive-ojai " + purpose);
    thread.setDaemon(true);
    thread.start();
  }

  public T await() throws IOException {
    return resultOf(task);
  }

  /** Waits until the work has ended, and ignores its result or its failure. */
  public void join() {
    Uninterruptibles.joinUninterruptibly(thread);
  }

  /** Waits for any task. Throws the task's own failure, so that an Error is not disguised. */
  public static <T> T resultOf(Future<T> task) throws IOException {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** Returns empty if the work has not ended in that time, and then interrupts it. */
  public Optional<T> await(Duration patience) throws IOException {
    try {
      return Optional.ofNullable(
          Uninterruptibles.getUninterruptibly(task, patience.toMillis(), TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      task.cancel(true);
      return Optional.empty();
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  private static IOException failure(ExecutionException wrapper) {
    Throwable cause = Objects.requireNonNull(wrapper.getCause());
    Throwables.throwIfUnchecked(cause);
    return (IOException) cause;
  }
}
