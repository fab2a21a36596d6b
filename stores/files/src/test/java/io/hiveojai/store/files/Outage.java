package io.hiveojai.store.files;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A file system that fails at one step, and has healed by the time that the caller tries again. */
public final class Outage implements Steps {
  static final String REASON = "Connection timed out";

  private final Kind kind;
  private final int failingStep;
  private final AtomicInteger steps = new AtomicInteger();
  private volatile boolean armed;
  private volatile boolean down;

  /** Whether the failing step takes effect, and whether every later call fails too. */
  public enum Kind {
    ONE_CALL_IS_REFUSED,
    ONE_REPLY_IS_LOST,
    ALL_FAILS_FROM_A_CALL_ON,
    ALL_FAILS_FROM_A_REPLY_ON
  }

  public Outage(Kind kind, int failingStep) {
    this.kind = kind;
    this.failingStep = failingStep;
  }

  /** Returns what the work threw, or null. */
  public Throwable during(ThrowingCallable work) {
    armed = true;
    Throwable failure = catchThrowable(work);
    armed = false;
    down = false;
    return failure;
  }

  int steps() {
    return steps.get();
  }

  boolean lasts() {
    return kind == Kind.ALL_FAILS_FROM_A_CALL_ON || kind == Kind.ALL_FAILS_FROM_A_REPLY_ON;
  }

  @Override
  public void before(Steps.Kind step) throws IOException {
    failIf(down || (!losesReply() && isDue()));
  }

  @Override
  public void after() throws IOException {
    failIf(losesReply() && isDue());
  }

  @Override
  public void beforeReading(Object path) throws IOException {
    failIf(down);
  }

  private boolean losesReply() {
    return kind == Kind.ONE_REPLY_IS_LOST || kind == Kind.ALL_FAILS_FROM_A_REPLY_ON;
  }

  private boolean isDue() {
    return armed && steps.getAndIncrement() == failingStep;
  }

  private void failIf(boolean failing) throws IOException {
    if (failing) {
      down = lasts();
      throw new IOException(REASON);
    }
  }

  @Override
  public String toString() {
    return kind + " at step " + failingStep;
  }
}
