package io.hiveojai.sql;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Holds a statement inside its first call of {@code pause(x)}, while another session works. */
final class Pause implements AutoCloseable {
  private static final AtomicReference<Pause> ARMED = new AtomicReference<>();

  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private Running statement;

  private Pause() {}

  /** Starts a statement that calls {@code pause(x)}, and returns once it is held there. */
  static Pause during(Hive hive, String statement) {
    hive.run("CREATE TEMPORARY FUNCTION pause AS '" + Function.class.getName() + "'");
    Pause pause = new Pause();
    ARMED.set(pause);
    pause.statement = hive.start(statement);
    try {
      Patience.await(CompletableFuture.anyOf(pause.reached, pause.statement.result()), statement);
    } finally {
      ARMED.set(null);
    }
    if (!pause.reached.isDone()) {
      throw new AssertionError("Never called pause(x): " + statement);
    }
    return pause;
  }

  /** Lets the statement go on. */
  Running resume() {
    close();
    return statement;
  }

  @Override
  public void close() {
    released.complete(null);
  }

  /** The SQL function. */
  public static final class Function extends PassThrough {
    @Override
    void onCall() {
      Pause pause = ARMED.getAndSet(null);
      if (pause != null) {
        pause.reached.complete(null);
        Patience.await(pause.released, "the test to resume the statement");
      }
    }
  }
}
