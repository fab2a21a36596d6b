package io.hiveojai.store.server;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.UnversionedTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.commit.PartialCommitException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a commit of many documents all-or-nothing on a server that only updates one row atomically.
 *
 * <ol>
 *   <li>The committer takes the table's {@link CommitLease} and stores its {@link CommitIntent}, in
 *       one compare-and-swap of the {@link CommitState}.
 *   <li>If the write depends on what it read, the committer checks for conflicts, and may still
 *       give up. Otherwise, or once the check has passed, the commit is decided.
 *   <li>The store's {@link CommitPublisher} applies the intent, and the lease is released.
 * </ol>
 *
 * <p>A process that finds a lease which is no longer renewed takes it over. It completes a decided
 * commit from the stored intent, and drops an undecided one.
 */
public final class CommitProtocol {
  /** The setting that names a write to give up on, though a part of it may be in the table. */
  static final String ABANDON = "ojai.abandon.commit";

  /** The setting with how long a lease may go without renewal before it is taken over. */
  private static final String LEASE = "ojai.commit.lease";

  private static final Logger LOG = LoggerFactory.getLogger(CommitProtocol.class);
  private static final long LONGEST_PAUSE_MILLIS = 200;

  private final UnversionedTable table;
  private final CommitStateStore stateStore;
  private final CommitPublisher publisher;
  private final Configuration conf;
  private final Duration leaseTime;

  public CommitProtocol(
      UnversionedTable table,
      CommitStateStore stateStore,
      CommitPublisher publisher,
      Configuration conf) {
    this.table = table;
    this.stateStore = stateStore;
    this.publisher = publisher;
    this.conf = conf;
    leaseTime =
        Duration.ofMillis(
            Math.max(100, conf.getTimeDuration(LEASE, 10_000, TimeUnit.MILLISECONDS)));
  }

  public void commit(WriteId write, List<StagedPart> staged, CommitMode mode) throws IOException {
    List<byte[]> parts = null;
    for (boolean offered = false; ; offered = true) {
      CommitState state;
      try {
        state = awaitCommit(stateStore.read());
        if (state.version() != write.baseVersion() && publisher.isLogged(write)) {
          return;
        }
      } catch (IOException e) {
        // Another process may have completed the intent that our last attempt stored.
        throw offered && !(e instanceof UnfinishedCommitException) ? CommitLease.inDoubt(e) : e;
      }
      parts = parts == null ? publisher.prepare(write, staged) : parts;
      CommitIntent intent =
          new CommitIntent(
              write, mode, publisher.versionAfter(state.version(), parts.size()), parts);
      try {
        if (!state.isHeld() && tryCommit(intent, state)) {
          return;
        }
      } catch (CommitLease.Lost overtakenByAnother) {
        // The process that took over may have undone the write and deleted what was staged.
        parts = null;
      } catch (CommitPublisher.Refused undone) {
        throw undone.failure();
      }
    }
  }

  /** Returns false if another process has changed the commit state since it was read. */
  private boolean tryCommit(CommitIntent intent, CommitState state) throws IOException {
    boolean checks = publisher.mustCheck(intent, state.version() != intent.write().baseVersion());
    try (CommitLease lease =
        CommitLease.take(
            stateStore, leaseTime, state, checks ? CommitState.UNDECIDED : 0, intent.encode())) {
      if (lease == null) {
        return false;
      }
      if (checks) {
        decide(intent, lease);
      }
      finish(intent, lease, "this write");
      return true;
    }
  }

  /** Drops the table under its lease, unless a commit has been made or begun. */
  void dropBeforeFirstCommit(DocumentStore store, TablePath path, UUID uuid) throws IOException {
    CommitState state = stateStore.read();
    if (state.isHeld() || state.version() != 0) {
      return;
    }
    // If this process dies, the next one finds an undecided commit, and releases the lease.
    CommitIntent nothing =
        new CommitIntent(
            new WriteId(UUID.randomUUID(), 0), CommitMode.UPSERT, 0, Collections.emptyList());
    try (CommitLease lease =
        CommitLease.take(stateStore, leaseTime, state, CommitState.UNDECIDED, nothing.encode())) {
      if (lease != null) {
        store.drop(path, uuid);
      }
    }
  }

  /**
   * Waits for the running commit, if any, and returns the state after it. The next commit may have
   * begun by then.
   */
  public CommitState awaitCommit(CommitState first) throws IOException {
    CommitState state = first;
    long silentMillis = 0;
    for (long pause = 1;
        state.isHeld() && state.version() == first.version();
        pause = Math.min(LONGEST_PAUSE_MILLIS, pause + 1 + pause / 4)) {
      if (silentMillis > leaseTime.toMillis()) {
        takeOver(state);
      } else {
        sleep(pause);
      }
      CommitState next = stateStore.read();
      // Time spent in calls does not count: the holder could not reach the server either.
      silentMillis = next.revision() == state.revision() ? silentMillis + pause : 0;
      state = next;
    }
    return state;
  }

  /** Returns once no commit needs what was staged for the write. */
  public void awaitEndOf(WriteId write) throws IOException {
    for (CommitState state = stateStore.read(); state.isHeld(); state = awaitCommit(state)) {
      byte[] intent = stateStore.readIntent();
      if (intent.length == 0 || !Wire.readUuid(Wire.input(intent)).equals(write.uuid())) {
        return;
      }
    }
  }

  /** Completes an abandoned commit, but does not wait for one that is making progress. */
  public CommitState finishAbandoned(CommitState state) throws IOException {
    return state.seemsAbandoned(leaseTime) ? awaitCommit(state) : state;
  }

  private void decide(CommitIntent intent, CommitLease lease) throws IOException {
    CommitState state = lease.state();
    long base = intent.write().baseVersion();
    boolean replaced =
        (intent.overwrites() && state.version() != base)
            || (state.overwritten() > base && intent.partCount() > 0);
    Optional<String> changed;
    try {
      changed =
          intent.write().hasRead() && replaced
              ? Optional.of("its documents")
              : publisher.check(state, intent);
    } catch (IOException | RuntimeException e) {
      lease.change(CommitState::released);
      throw e;
    }
    if (changed.isPresent()) {
      lease.change(CommitState::released);
      tidy(intent);
      throw table.conflictOver(changed.get());
    }
    try {
      lease.advanceTo(0);
    } catch (IOException e) {
      throw e instanceof CommitLease.Lost ? e : CommitLease.inDoubt(e);
    }
  }

  private void takeOver(CommitState abandoned) throws IOException {
    if (abandoned.step() == CommitState.UNDECIDED) {
      stateStore.swap(abandoned, abandoned.released(), null);
      return;
    }
    try (CommitLease lease =
        CommitLease.take(stateStore, leaseTime, abandoned, abandoned.step(), null)) {
      if (lease == null) {
        return;
      }
      byte[] encoded = stateStore.readIntent();
      lease.advanceTo(lease.step());
      CommitIntent intent = CommitIntent.decode(encoded);
      if (intent.write().uuid().toString().equals(conf.getTrimmed(ABANDON))) {
        release(intent, lease);
      } else {
        finish(intent, lease, "an earlier write");
      }
    } catch (UnfinishedCommitException | CommitStateUnknownException notOurs) {
      IOException failure = new IOException(notOurs.getMessage());
      failure.addSuppressed(notOurs);
      throw failure;
    } catch (CommitLease.Lost | CommitPublisher.Refused over) {
      LOG.info("A commit that was cut short is over.", over);
    }
  }

  private void finish(CommitIntent intent, CommitLease lease, String which) throws IOException {
    try {
      publisher.apply(intent, lease);
      release(intent, lease);
    } catch (CommitPublisher.Refused undone) {
      releaseUndone(lease, undone);
      tidy(intent);
      throw undone;
    } catch (CommitLease.Lost | UnfinishedCommitException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason =
          String.format(
              "%s is committed but was cut short, and the next use of the table will finish it. If"
                  + " that can never succeed, SET %s=%s leaves it half done. The cause: %s",
              which, ABANDON, intent.write().uuid(), e instanceof IOException ? e.getMessage() : e);
      throw new UnfinishedCommitException(
          String.valueOf(table.refusal("finish a commit to", reason).getMessage()), e);
    }
    tidy(intent);
  }

  /**
   * Releases the lease after an undo. If that fails, the next process may apply the intent again
   * and succeed, so the outcome is unknown.
   */
  private static void releaseUndone(CommitLease lease, CommitPublisher.Refused undone)
      throws IOException {
    try {
      lease.change(CommitState::released);
    } catch (IOException e) {
      if (undone.failure() instanceof PartialCommitException) {
        // The undo is on record, and the caller must learn which documents it spared.
        throw undone;
      }
      e.addSuppressed(undone);
      throw e instanceof CommitLease.Lost ? e : CommitLease.inDoubt(e);
    }
  }

  private void release(CommitIntent intent, CommitLease lease) throws IOException {
    byte[] storeData = publisher.storeDataAfter(lease.state(), intent);
    lease.change(state -> state.after(intent, storeData));
  }

  private void tidy(CommitIntent intent) {
    try {
      publisher.tidy(intent);
    } catch (IOException e) {
      LOG.warn(
          "Cannot delete what was staged for {}; a later commit will.", intent.write().uuid(), e);
    }
  }

  private static void sleep(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Cannot wait for another commit: interrupted.");
    }
  }
}
