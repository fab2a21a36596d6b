package io.hiveojai.cli.process;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Turns Ctrl-C and kill into an orderly stop. Left to the JVM, they would run Hadoop's shutdown
 * hooks, which close the file systems under the running statement.
 */
public final class StopSignals {
  private static final Map<String, Integer> EXIT_STATUSES =
      Map.of("HUP", 129, "INT", 130, "TERM", 143);
  private static final Duration GRACE_PERIOD = Duration.ofSeconds(10);

  private final Runnable discardScratch;
  private volatile int exitStatus;
  private volatile @Nullable Runnable onStop;

  private StopSignals(Runnable discardScratch) {
    this.discardScratch = discardScratch;
  }

  public static StopSignals install(Runnable discardScratch) {
    StopSignals signals = new StopSignals(discardScratch);
    EXIT_STATUSES.forEach((name, status) -> Signals.register(name, () -> signals.stop(status)));
    return signals;
  }

  /** Sets what ends the work in progress; it runs on the signal's thread. */
  public void onStop(Runnable action) {
    onStop = action;
  }

  /** For work that cannot be cancelled: a signal runs the clean-up, and then ends the process. */
  public void haltAfter(Runnable action) {
    onStop(
        () -> {
          // The clean-up makes the main thread fail. The lock keeps it from reporting that.
          synchronized (StandardStreams.EXIT_REPORT_LOCK) {
            action.run();
            halt();
          }
        });
  }

  public boolean received() {
    return exitStatus != 0;
  }

  public int exitStatus() {
    return exitStatus;
  }

  private void stop(int status) {
    if (received()) {
      halt();
    }
    exitStatus = status;
    // Halts anyway if a task ignores cancellation, or if nobody reads our blocked output.
    CompletableFuture.delayedExecutor(GRACE_PERIOD.toSeconds(), TimeUnit.SECONDS)
        .execute(this::halt);
    Runnable action = onStop;
    if (action != null) {
      action.run();
    }
  }

  /** Ends the process without the shutdown hooks, which would wait for the work that is stuck. */
  private void halt() {
    discardScratch.run();
    Runtime.getRuntime().halt(exitStatus);
  }
}
