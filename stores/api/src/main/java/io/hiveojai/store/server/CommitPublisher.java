package io.hiveojai.store.server;

import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The steps of {@link CommitProtocol} that each store implements in its own way. */
public interface CommitPublisher {
  /** Returns the parts that the intent is to hold. */
  List<byte[]> prepare(WriteId write, List<StagedPart> parts) throws IOException;

  /** The version that a commit of this many parts is to make. It must be higher than the last. */
  long versionAfter(long version, int parts);

  /**
   * Whether the write has been carried out.
   *
   * @throws UnfinishedCommitException if it has, but not in full
   */
  boolean isLogged(WriteId write) throws IOException;

  /**
   * Whether the commit must call {@link #check} before it is decided.
   *
   * @param overtaken whether there has been another commit since the write began
   */
  boolean mustCheck(CommitIntent intent, boolean overtaken) throws IOException;

  /**
   * Fails if the staged data is gone. Returns what another writer has changed that this write
   * depends on, such as {@code the document "a"}, or empty if there is no conflict.
   */
  Optional<String> check(CommitState state, CommitIntent intent) throws IOException;

  /**
   * Applies the intent from the lease's step on, and logs the write as done. A takeover may repeat
   * any step, so each must be idempotent.
   *
   * @throws Refused if the server rejected the write, and it has been undone
   */
  void apply(CommitIntent intent, CommitLease lease) throws IOException;

  /** The value of {@link CommitState#storeData} once the commit is complete. */
  byte[] storeDataAfter(CommitState state, CommitIntent intent) throws IOException;

  /** Deletes what was staged for a write that is over. */
  void tidy(CommitIntent intent) throws IOException;

  /** A commit that can never succeed, and that has been undone. */
  final class Refused extends IOException {
    private static final long serialVersionUID = 1;

    private final IOException failure;

    /** {@code failure} is what the commit's caller gets. */
    public Refused(IOException failure) {
      super(failure.getMessage());
      this.failure = failure;
    }

    IOException failure() {
      return failure;
    }
  }
}
