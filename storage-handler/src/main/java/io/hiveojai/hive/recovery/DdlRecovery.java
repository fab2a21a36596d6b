package io.hiveojai.hive.recovery;

import io.hiveojai.compat.HiveErrors;
import io.hiveojai.compat.Metastore;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records the intents of CREATE and DROP, and settles those that were left open: it undoes the
 * CREATE or finishes the DROP. No statement fails because the journal cannot be used. At worst an
 * orphan table then stays in the store, where it does no harm.
 */
public final class DdlRecovery {
  private static final Logger LOG = LoggerFactory.getLogger(DdlRecovery.class);

  /** Set where no other process or session uses the metastore, so every open intent is dead. */
  private static final String SOLE_SESSION = "hiveojai.sole.session";

  /** After these times an intent counts as abandoned. A CREATE may have many rows to copy. */
  private static final Duration CREATE_ABANDONED = Duration.ofDays(1);

  private static final Duration DROP_ABANDONED = Duration.ofHours(1);

  /** How long a CREATE waits for a running one of the same table, before it takes over. */
  private static final Duration HEAD_START = Duration.ofSeconds(3);

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 50;

  /**
   * A store that keeps no UUIDs derives one of this version from the path. It cannot tell a dropped
   * table from a new one at that path, so its DROPs are not recorded.
   */
  private static final int NAME_BASED_UUID = 3;

  private final Configuration conf;
  private final DdlJournal journal;

  public DdlRecovery(Configuration conf) throws IOException {
    this.conf = conf;
    journal = new DdlJournal(conf);
  }

  /** Returns whether the intent is on record. */
  public boolean beginCreate(DdlIntent intent) {
    return tryTo("record " + intent, () -> journal.add(intent));
  }

  public void noteCreated(DdlIntent intent, UUID table) {
    tryTo("record " + intent, () -> journal.noteTable(intent, table));
  }

  /**
   * Closes the intent of a CREATE that the metastore has accepted. If another statement has taken
   * it for abandoned, this waits for that one, which may delete the document table.
   */
  public void endCreate(DdlIntent intent) {
    tryTo(
        "close " + intent,
        () -> {
          if (!journal.remove(intent)) {
            awaitEnd(intent, LONGEST_WAIT);
          }
        });
  }

  public void beginDrop(DdlIntent intent) {
    if (intent.id.version() != NAME_BASED_UUID) {
      tryTo(
          "record " + intent,
          () -> journal.add(intent.atVersion(new OrphanTable(intent, conf).version())));
    }
  }

  /** Keeps any earlier DROP, of any user, from deleting documents that a table has given up. */
  public void withdrawDrops(DdlIntent intent) {
    tryTo("withdraw other users' drops", () -> journal.withdrawFromOthers(intent));
  }

  /** Deletes the documents of a table that the metastore has dropped. */
  public void finishDrop(DdlIntent intent) throws IOException {
    new OrphanTable(intent, conf).delete();
    forget(intent);
  }

  /** Settles a DROP whose call failed. The metastore may have dropped the table all the same. */
  public void settleDrop(DdlIntent intent) {
    tryTo(
        "settle " + intent,
        () -> {
          if (!hasItsTable(intent, Optional.of(intent.id))) {
            new OrphanTable(intent, conf).finishOwnDrop();
          }
          journal.remove(intent);
        });
  }

  /** Closes an intent that leaves nothing to clear up. */
  public void forget(DdlIntent intent) {
    tryTo("close " + intent, () -> journal.remove(intent));
  }

  /** Whether the table at a path may be what an interrupted statement left. Changes nothing. */
  public boolean hasIntentAt(String store, TablePath path) {
    return entries().stream().anyMatch(entry -> entry.intent.concerns(store, path));
  }

  /**
   * Settles the intents at a path that a statement is about to use, and all abandoned ones.
   *
   * @param creating the name of the Hive table, if the statement is to make the document table
   */
  public void settle(String store, TablePath path, @Nullable String creating) {
    for (DdlJournal.Entry entry : entries()) {
      DdlIntent intent = entry.intent;
      if (isAbandoned(entry)) {
        settle(entry);
      } else if (intent.concerns(store, path)) {
        tryTo("settle " + intent, () -> settleRecent(entry, creating));
      }
    }
  }

  /** Call this only between statements, as DROP DATABASE keeps several intents open at once. */
  void settleAbandoned() {
    boolean alone = conf.getBoolean(SOLE_SESSION, false);
    entries().stream().filter(entry -> alone || isAbandoned(entry)).forEach(this::settle);
  }

  private void settleRecent(DdlJournal.Entry entry, @Nullable String creating)
      throws IOException, HiveException {
    DdlIntent intent = entry.intent;
    if (intent.kind != DdlIntent.Kind.CREATE || hasItsTable(intent, entry.table())) {
      settle(entry);
    } else if (intent.hiveName.equalsIgnoreCase(creating)) {
      awaitEnd(intent, entry.age().isNegative() ? HEAD_START : HEAD_START.minus(entry.age()));
      settle(entry);
    }
  }

  private boolean isAbandoned(DdlJournal.Entry entry) {
    Duration limit = entry.intent.kind == DdlIntent.Kind.CREATE ? CREATE_ABANDONED : DROP_ABANDONED;
    return entry.age().compareTo(limit) > 0;
  }

  /**
   * This is safe even if the CREATE is still running. Either its table is in the metastore when we
   * look, or the CREATE finds its intent taken over and checks whether its documents still exist.
   */
  private void settle(DdlJournal.Entry entry) {
    DdlIntent intent = entry.intent;
    boolean settled =
        tryTo(
            "settle " + intent,
            () -> {
              if (intent.kind == DdlIntent.Kind.CREATE && !entry.takeOver()) {
                return;
              }
              if (!hasItsTable(intent, entry.table()) && !journal.isWithdrawn(intent)) {
                new OrphanTable(intent, conf).deleteIfUnused(entry);
              }
              entry.remove();
            });
    if (!settled) {
      tryTo("postpone " + intent, entry::postpone);
    }
  }

  /** Whether the metastore has the intent's Hive table, created with this document table. */
  public static boolean hasItsTable(DdlIntent intent, Optional<UUID> documents)
      throws HiveException {
    return documents.isPresent()
        && Metastore.find(intent.hiveName)
            .filter(table -> DocumentProperties.hasUuid(table, documents.get()))
            .isPresent();
  }

  private void awaitEnd(DdlIntent intent, Duration patience) throws IOException {
    long start = System.nanoTime();
    try {
      while (System.nanoTime() - start < patience.toNanos() && journal.holds(intent)) {
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Cannot wait for " + intent + ": interrupted.");
    }
  }

  private List<DdlJournal.Entry> entries() {
    List<DdlJournal.Entry> entries = new ArrayList<>();
    tryTo("read the journal of CREATE and DROP", () -> entries.addAll(journal.entries()));
    return entries;
  }

  private static boolean tryTo(String action, HiveErrors.Action step) {
    try {
      step.run();
      return true;
    } catch (IOException | HiveException | SerDeException | RuntimeException e) {
      LOG.warn("Cannot {}.", action, e);
      return false;
    }
  }
}
