package io.hiveojai.sql;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounds every wait, so that a hang fails one test and not the whole build. */
final class Patience {
  private static final long SECONDS = Long.getLong("harness.timeout", 120);

  private Patience() {}

  static <T> T await(Future<T> future, String what) {
    try {
      return future.get(SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof StatementFailure) {
        // Made on Hive's thread, whose stack does not show the test's line.
        StatementFailure failure = (StatementFailure) e.getCause();
        failure.fillInStackTrace();
        throw failure;
      }
      throw new IllegalStateException("Cannot finish " + what, e);
    } catch (TimeoutException e) {
      throw new AssertionError("Waited " + SECONDS + " s for " + what, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for " + what, e);
    }
  }
}
