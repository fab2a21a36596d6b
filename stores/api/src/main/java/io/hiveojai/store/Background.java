package io.hiveojai.store;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One step that runs on a thread of its own. No thread is left waiting for more. */
public final class Background<T> {
  private final FutureTask<T> task;

  /** May fail. */
  public interface Step<T> {
    T run() throws IOException;
  }

  public Background(String purpose, Step<T> step) {
    task = new FutureTask<>(step::run);
    Thread thread = new Thread(task, "hive-ojai " + purpose);
    thread.setDaemon(true);
    thread.start();
  }

  public T await() throws IOException {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      throw failure(e);
    }
  }

  /** Empty if the step has not ended in that time. It is then interrupted. */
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
