package io.hiveojai.store.server;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.commit.CommitStateUnknownException;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The exclusive right to commit to a table. A background thread renews it by changing the table's
 * {@link CommitState}, and another process takes over if that stops.
 */
public final class CommitLease implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(CommitLease.class);
  private static final int RENEWALS_PER_LEASE = 10;

  private final CommitStateStore stateStore;
  private final Duration leaseTime;
  private final UUID token;
  private final boolean takenOver;
  private final CountDownLatch ended = new CountDownLatch(1);
  private CommitState state;
  private long renewed;

  private CommitLease(
      CommitStateStore stateStore,
      Duration leaseTime,
      UUID token,
      boolean takenOver,
      CommitState state,
      long renewed) {
    this.takenOver = takenOver;
    this.leaseTime = leaseTime;
    this.stateStore = stateStore;
    this.token = token;
    this.state = state;
    this.renewed = renewed;
  }

  /** Returns null if the commit state is no longer {@code seen}. */
  static @Nullable CommitLease take(
      CommitStateStore stateStore,
      Duration leaseTime,
      CommitState seen,
      int step,
      byte @Nullable [] intent)
      throws IOException {
    UUID token = UUID.randomUUID();
    CommitState held = seen.heldBy(token, step);
    long asked = System.nanoTime();
    try {
      if (!stateStore.swap(seen, held, intent)) {
        return null;
      }
    } catch (IOException e) {
      requireHeldDespite(e, stateStore, seen, token);
    }
    CommitLease lease = new CommitLease(stateStore, leaseTime, token, seen.isHeld(), held, asked);
    Thread renewals = new Thread(lease::renewUntilClosed, "hive-ojai commit");
    renewals.setDaemon(true);
    renewals.start();
    return lease;
  }

  /**
   * Checks whether a swap that was reported as failed took effect, as when only its reply was lost.
   * Another process may also have taken over since.
   */
  private static void requireHeldDespite(
      IOException failure, CommitStateStore stateStore, CommitState seen, UUID token)
      throws IOException {
    CommitState found;
    try {
      found = stateStore.read();
    } catch (IOException e) {
      throw inDoubt(failure);
    }
    if (!found.isHeldBy(token)) {
      throw found.revision() == seen.revision() ? failure : new Lost();
    }
  }

  static IOException inDoubt(IOException failure) {
    return new CommitStateUnknownException(
        failure.getMessage()
            + " The server may have taken the commit; if so, the next use of the table will finish"
            + " it.",
        failure);
  }

  /** The commit state. Its version and store data are still those from before this commit. */
  public synchronized CommitState state() {
    return state;
  }

  /** How far the commit has come, in the store's own terms. It starts at 0. */
  public int step() {
    return state().step();
  }

  public void advanceTo(int step) throws IOException {
    change(last -> last.heldBy(token, step));
  }

  /**
   * Renews the lease if it is old. Call it before changing documents, because a process that was
   * paused may have lost its lease.
   */
  public synchronized void confirm() throws IOException {
    if (System.nanoTime() - renewed > safeTime().toNanos()) {
      advanceTo(step());
    }
  }

  /** Whether another process began the commit, and may have carried out a part of it. */
  public boolean isTakenOver() {
    return takenOver;
  }

  /** After {@link #confirm}, no other process takes over for at least this long. */
  public Duration safeTime() {
    return leaseTime.dividedBy(2);
  }

  /**
   * Runs short work with renewals paused, so that {@link #state} changes only if another process
   * takes over.
   */
  public synchronized <T> T withoutRenewal(IOSupplier<T> step) throws IOException {
    confirm();
    return step.get();
  }

  /**
   * Changes the commit state. A swap can fail because an earlier one of ours took effect without a
   * reply, so the lease is lost only if the stored token is no longer ours.
   */
  synchronized void change(UnaryOperator<CommitState> change) throws IOException {
    while (true) {
      long asked = System.nanoTime();
      CommitState next = change.apply(state);
      if (stateStore.swap(state, next, null)) {
        state = next;
        renewed = asked;
        return;
      }
      CommitState found = stateStore.read();
      if (!found.isHeldBy(token)) {
        throw new Lost();
      }
      state = found;
    }
  }

  private void renewUntilClosed() {
    while (!Uninterruptibles.awaitUninterruptibly(
        ended, leaseTime.toMillis() / RENEWALS_PER_LEASE, TimeUnit.MILLISECONDS)) {
      try {
        renew();
      } catch (IOException e) {
        LOG.info("Cannot renew the commit lease of a table.", e);
      }
    }
  }

  private synchronized void renew() throws IOException {
    if (state.isHeldBy(token) && ended.getCount() > 0) {
      advanceTo(step());
    }
  }

  @Override
  public void close() {
    ended.countDown();
  }

  /** Another process has taken over. */
  static final class Lost extends IOException {
    private static final long serialVersionUID = 1;

    Lost() {
      super("another process took over the commit.");
    }
  }
}
