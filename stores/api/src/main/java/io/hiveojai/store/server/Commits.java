package io.hiveojai.store.server;

import io.hiveojai.store.CommitMode;
import io.hiveojai.store.CommitStateUnknownException;
import io.hiveojai.store.ConflictException;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.PartialCommitException;
import io.hiveojai.store.PresentTable;
import io.hiveojai.store.StagedPart;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.UnfinishedCommitException;
import io.hiveojai.store.Wire;
import io.hiveojai.store.WriteId;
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

/** Makes a table's commits one at a time, and finishes any that was cut short. */
public final class Commits {
  /** The setting that names a write to give up on, though a part of it may be in the table. */
  static final String ABANDON = "ojai.abandon.commit";

  /** The setting with how long a head must stay the same before its commit is taken over. */
  private static final String LEASE = "ojai.commit.lease";

  private static final Logger LOG = LoggerFactory.getLogger(Commits.class);
  private static final long LONGEST_PAUSE_MILLIS = 200;

  private final PresentTable table;
  private final Register register;
  private final Publisher publisher;
  private final Configuration conf;
  private final Duration lease;

  public Commits(PresentTable table, Register register, Publisher publisher, Configuration conf) {
    this.table = table;
    this.register = register;
    this.publisher = publisher;
    this.conf = conf;
    lease =
        Duration.ofMillis(
            Math.max(100, conf.getTimeDuration(LEASE, 10_000, TimeUnit.MILLISECONDS)));
  }

  public void commit(WriteId write, List<StagedPart> staged, CommitMode mode) throws IOException {
    List<byte[]> parts = null;
    for (boolean offered = false; ; offered = true) {
      Head head;
      try {
        head = awaitCommit(register.read());
        if (head.version() != write.baseVersion() && publisher.isLogged(write)) {
          return;
        }
      } catch (IOException e) {
        // Another process may have found the intent of the last round, and carried it out.
        throw offered && !(e instanceof UnfinishedCommitException) ? Hold.inDoubt(e) : e;
      }
      parts = parts == null ? publisher.prepare(write, staged) : parts;
      Intent intent =
          new Intent(write, mode, publisher.versionAfter(head.version(), parts.size()), parts);
      try {
        if (!head.isHeld() && tryCommit(intent, head)) {
          return;
        }
      } catch (Hold.Lost overtakenByAnother) {
        // That one may have undone the write, and deleted what was staged.
        parts = null;
      } catch (Publisher.Refused undone) {
        throw undone.failure();
      }
    }
  }

  /** False if the head has changed. */
  private boolean tryCommit(Intent intent, Head head) throws IOException {
    boolean checks = publisher.mustCheck(intent, head.version() != intent.write().baseVersion());
    try (Hold hold =
        Hold.take(register, lease, head, checks ? Head.UNDECIDED : 0, intent.encode())) {
      if (hold == null) {
        return false;
      }
      if (checks) {
        decide(intent, hold);
      }
      finish(intent, hold, "this write");
      return true;
    }
  }

  /** Drops the table while holding its head, unless a commit has been made or begun. */
  void dropBeforeFirstCommit(DocumentStore store, TablePath path, UUID uuid) throws IOException {
    Head head = register.read();
    if (head.isHeld() || head.version() != 0) {
      return;
    }
    // If this process dies, the next one finds an undecided commit, and releases the head.
    Intent nothing =
        new Intent(
            new WriteId(UUID.randomUUID(), 0), CommitMode.UPSERT, 0, Collections.emptyList());
    try (Hold hold = Hold.take(register, lease, head, Head.UNDECIDED, nothing.encode())) {
      if (hold != null) {
        store.drop(path, uuid);
      }
    }
  }

  /** The head once the commit that is under way, if any, is over. The next may have begun. */
  public Head awaitCommit(Head first) throws IOException {
    Head head = first;
    long silentMillis = 0;
    for (long pause = 1;
        head.isHeld() && head.version() == first.version();
        pause = Math.min(LONGEST_PAUSE_MILLIS, pause + 1 + pause / 4)) {
      if (silentMillis > lease.toMillis()) {
        takeOver(head);
      } else {
        sleep(pause);
      }
      Head next = register.read();
      // Time spent in calls does not count: the holder could not reach the server either.
      silentMillis = next.turn() == head.turn() ? silentMillis + pause : 0;
      head = next;
    }
    return head;
  }

  /** Returns once no commit needs what was staged for the write. */
  public void awaitEndOf(WriteId write) throws IOException {
    for (Head head = register.read(); head.isHeld(); head = awaitCommit(head)) {
      byte[] intent = register.readIntent();
      if (intent.length == 0 || !Wire.readUuid(Wire.input(intent)).equals(write.uuid())) {
        return;
      }
    }
  }

  /** For a look-up, which does not wait for a commit that is making progress. */
  public Head finishAbandoned(Head head) throws IOException {
    return head.seemsAbandoned(lease) ? awaitCommit(head) : head;
  }

  private void decide(Intent intent, Hold hold) throws IOException {
    Head head = hold.head();
    long base = intent.write().baseVersion();
    boolean replaced =
        (intent.overwrites() && head.version() != base)
            || (head.overwritten() > base && intent.partCount() > 0);
    Optional<String> changed;
    try {
      changed =
          intent.write().hasRead() && replaced
              ? Optional.of("its documents")
              : publisher.check(head, intent);
    } catch (IOException | RuntimeException e) {
      hold.change(Head::released);
      throw e;
    }
    if (changed.isPresent()) {
      hold.change(Head::released);
      tidy(intent);
      throw ConflictException.over(changed.get(), table);
    }
    try {
      hold.reach(0);
    } catch (IOException e) {
      throw e instanceof Hold.Lost ? e : Hold.inDoubt(e);
    }
  }

  private void takeOver(Head abandoned) throws IOException {
    if (abandoned.step() == Head.UNDECIDED) {
      register.swap(abandoned, abandoned.released(), null);
      return;
    }
    try (Hold hold = Hold.take(register, lease, abandoned, abandoned.step(), null)) {
      if (hold == null) {
        return;
      }
      byte[] encoded = register.readIntent();
      hold.reach(hold.step());
      Intent intent = Intent.decode(encoded);
      if (intent.write().uuid().toString().equals(conf.getTrimmed(ABANDON))) {
        release(intent, hold);
      } else {
        finish(intent, hold, "an earlier write");
      }
    } catch (UnfinishedCommitException | CommitStateUnknownException notOurs) {
      IOException failure = new IOException(notOurs.getMessage());
      failure.addSuppressed(notOurs);
      throw failure;
    } catch (Hold.Lost | Publisher.Refused over) {
      LOG.info("A commit that was cut short is over.", over);
    }
  }

  private void finish(Intent intent, Hold hold, String which) throws IOException {
    try {
      publisher.apply(intent, hold);
      release(intent, hold);
    } catch (Publisher.Refused undone) {
      releaseUndone(hold, undone);
      tidy(intent);
      throw undone;
    } catch (Hold.Lost | UnfinishedCommitException e) {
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

  /** While the head is held, the next process may try the intent again, and succeed. */
  private static void releaseUndone(Hold hold, Publisher.Refused undone) throws IOException {
    try {
      hold.change(Head::released);
    } catch (IOException e) {
      if (undone.failure() instanceof PartialCommitException) {
        // The undo is on record, and the caller must learn which documents it spared.
        throw undone;
      }
      e.addSuppressed(undone);
      throw e instanceof Hold.Lost ? e : Hold.inDoubt(e);
    }
  }

  private void release(Intent intent, Hold hold) throws IOException {
    byte[] notes = publisher.notesAfter(hold.head(), intent);
    hold.change(head -> head.after(intent, notes));
  }

  private void tidy(Intent intent) {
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
