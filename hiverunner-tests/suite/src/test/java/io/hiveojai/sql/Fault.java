package io.hiveojai.sql;

import java.util.concurrent.atomic.AtomicInteger;

/** The SQL function {@code fault(x)}, which throws on one chosen call and otherwise returns x. */
public final class Fault extends PassThrough {
  static final String MESSAGE = "Planned fault";

  private static final AtomicInteger CALLS_LEFT = new AtomicInteger();

  /** Defines the function in the session. Calls count from 1, across tasks and attempts. */
  static void onCall(Hive hive, int call) {
    hive.run("CREATE TEMPORARY FUNCTION fault AS '" + Fault.class.getName() + "'");
    CALLS_LEFT.set(call);
  }

  static boolean happened() {
    return CALLS_LEFT.get() <= 0;
  }

  @Override
  void onCall() {
    if (CALLS_LEFT.decrementAndGet() == 0) {
      throw new IllegalStateException(MESSAGE);
    }
  }
}
