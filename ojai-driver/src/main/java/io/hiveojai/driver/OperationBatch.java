package io.hiveojai.driver;

import io.hiveojai.driver.write.StagedOperations;
import io.hiveojai.driver.write.WriteOperation;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.commit.PartialCommitException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.StoreException;

/**
 * Operations that are committed together, each at most once. After a conflict they are applied
 * again to the newer documents. One that fails on its document does not hold up the others.
 */
final class OperationBatch {
  private static final int MOST_OPERATIONS = 100_000;
  private static final long MOST_BYTES = 16 << 20;
  private static final int LONGEST_PAUSE_MILLIS = 200;

  /** The limit of conflicts in a row that bring no new version. They take about 20 seconds. */
  private static final int MOST_STALLS = 200;

  private final DocumentTable table;
  private final BiConsumer<byte[], byte[]> requireStorable;
  private final List<WriteOperation> operations = new ArrayList<>();

  /** The operations that failed for good, until they have been reported. */
  private final List<FailedOp> rejected = new ArrayList<>();

  private long bytes;

  /**
   * A write of the first operations that may have been committed. Until the store says whether it
   * was, they must not be staged again: an increment would be added to its own result.
   */
  private @Nullable StagedOperations unsettled;

  OperationBatch(DocumentTable table, BiConsumer<byte[], byte[]> requireStorable) {
    this.requireStorable = requireStorable;
    this.table = table;
  }

  void add(WriteOperation operation) {
    operations.add(operation);
    bytes += operation.bytes;
  }

  boolean isFull() {
    return operations.size() >= MOST_OPERATIONS || bytes >= MOST_BYTES;
  }

  /**
   * Commits all operations. If the store fails, the batch keeps them and can be committed again.
   *
   * @throws WriteOutcomeUnknownException if some of them may have taken effect
   */
  void commit() {
    long version = -1;
    int stalls = 0;
    for (int tries = 1; !operations.isEmpty(); tries++) {
      boolean isRetry = unsettled != null;
      try {
        settle(unsettled != null ? unsettled : stage(), isRetry);
      } catch (ConflictException overtaken) {
        // A conflict with one of our writers raises the version, so someone is making progress.
        // Another program leaves the version as it is, and may never stop.
        long now = StoreCalls.run(table::version);
        stalls = now == version ? stalls + 1 : 0;
        version = now;
        if (stalls == MOST_STALLS) {
          throw new StoreException(
              "Cannot write, as another program keeps changing the same fields. "
                  + overtaken.getMessage(),
              overtaken);
        }
        pause(tries);
      } catch (IOException e) {
        if (unsettled == null) {
          throw new StoreException(e.getMessage(), e);
        } else if (isRetry) {
          throw new WriteOutcomeUnknownException(
              "It is unknown whether the write took effect. " + e.getMessage(), e);
        }
        pause(tries);
      }
    }
  }

  /** Returns and forgets the operations that failed for good. */
  List<FailedOp> takeRejected() {
    List<FailedOp> taken = new ArrayList<>(rejected);
    rejected.clear();
    return taken;
  }

  /** Commits for the last time, and returns every operation that is not known to be applied. */
  List<FailedOp> commitOrGiveUp() {
    try {
      commit();
    } catch (StoreException failure) {
      int staged = unsettled == null ? operations.size() : unsettled.operationCount();
      StoreException neverSent =
          new StoreException("Cannot write, as the store failed during an earlier write.", failure);
      for (int i = 0; i < operations.size(); i++) {
        rejected.add(new FailedOp(operations.get(i).given, i < staged ? failure : neverSent));
      }
      remove(operations.size(), operation -> true);
    }
    return takeRejected();
  }

  private StagedOperations stage() throws IOException {
    StagedOperations write = new StagedOperations(table, operations);
    try {
      write.stage(requireStorable);
      return write;
    } catch (IOException e) {
      write.discard();
      throw e;
    }
  }

  /** Commits the write. It stays {@link #unsettled} if the store's answer leaves its fate open. */
  private void settle(StagedOperations write, boolean isRetry) throws IOException {
    unsettled = write;
    try {
      write.commit();
      finish(write, operation -> true);
    } catch (PartialCommitException e) {
      // Only the kept documents were written. The others' operations are staged again.
      Set<ByteBuffer> kept = e.keptIds().stream().map(ByteBuffer::wrap).collect(Collectors.toSet());
      finish(write, operation -> kept.contains(operation.key()));
    } catch (UnfinishedCommitException e) {
      // The commit is decided, and the store will finish it, so it must not be made again.
      write.rejectRemaining(new WriteOutcomeUnknownException(e.getMessage(), e));
      finish(write, operation -> true);
    } catch (CommitStateUnknownException e) {
      throw e;
    } catch (IOException e) {
      // This try has failed, but an earlier one may have succeeded. Only a conflict rules that out,
      // as the store would have recognized a write that it had applied.
      if (!isRetry || e instanceof ConflictException) {
        unsettled = null;
        write.discard();
      }
      throw e;
    } catch (RuntimeException e) {
      throw new CommitStateUnknownException(e.toString(), e);
    }
  }

  /** Removes the write's operations that need no further try, and records which of them failed. */
  private void finish(StagedOperations write, Predicate<WriteOperation> isOver) {
    for (Map.Entry<WriteOperation, OjaiException> failed : write.rejected().entrySet()) {
      if (isOver.test(failed.getKey())) {
        rejected.add(new FailedOp(failed.getKey().given, failed.getValue()));
      }
    }
    remove(write.operationCount(), isOver);
  }

  private void remove(int amongFirst, Predicate<WriteOperation> isOver) {
    // On Java 8, a sublist's removeIf shifts the whole list for each element.
    Set<WriteOperation> first = new HashSet<>(operations.subList(0, amongFirst));
    operations.removeIf(isOver.and(first::contains));
    bytes = operations.stream().mapToLong(operation -> operation.bytes).sum();
    unsettled = null;
  }

  private static void pause(int tries) {
    long longest = TimeUnit.MILLISECONDS.toNanos(Math.min(LONGEST_PAUSE_MILLIS, 10L * tries));
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longest));
  }
}
