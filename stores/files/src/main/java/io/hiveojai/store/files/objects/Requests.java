package io.hiveojai.store.files.objects;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads on which requests run side by side. They end when idle, so none outlives a session.
 */
final class Requests {
  /** Below the smallest pool of connections that a connector has by default. */
  private static final int AT_ONCE = 12;

  private static final ThreadPoolExecutor THREADS =
      new ThreadPoolExecutor(
          AT_ONCE,
          AT_ONCE,
          2,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("hive-ojai-request-%d").build());

  static {
    THREADS.allowCoreThreadTimeOut(true);
  }

  private Requests() {}

  static <T> Future<T> start(Callable<T> request) {
    return THREADS.submit(request);
  }

  /** Runs a request to its end, even if the caller is interrupted. */
  static <T> T uninterrupted(Callable<T> request) throws IOException {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(start(request)));
    } catch (ExecutionException e) {
      throw failureOf(e);
    }
  }

  static IOException failureOf(Exception wrapper) {
    Throwable cause = wrapper.getCause() == null ? wrapper : wrapper.getCause();
    Throwables.throwIfUnchecked(cause);
    return cause instanceof IOException ? (IOException) cause : new IOException(cause);
  }
}
