package io.hiveojai.store;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What a table is created with, besides its ids and fields. Immutable. */
public final class TableOptions {
  public static final TableOptions DEFAULT = new TableOptions(1, Duration.ofDays(7));

  private final int buckets;
  private final Duration retention;
  private final List<byte[]> splits;

  public TableOptions(int buckets, Duration retention) {
    this(buckets, retention, Collections.emptyList());
  }

  public TableOptions(int buckets, Duration retention, List<byte[]> splits) {
    this.splits = splits;
    this.buckets = buckets;
    this.retention = retention;
  }

  /** The number of buckets over which the documents are spread by a hash of their ids. */
  public int buckets() {
    return buckets;
  }

  /** How long a version stays readable once a commit has replaced it. */
  public Duration retention() {
    return retention;
  }

  /** The ids at which a store that spreads a table over servers is to divide it from the start. */
  public List<byte[]> splits() {
    return splits;
  }

  public TableOptions withoutSplits() {
    return new TableOptions(buckets, retention);
  }

  /** Fails if an option is set that only the file store has. */
  public void refuseFileOptions(TablePath path, DocumentStore store) throws IOException {
    if (buckets != DEFAULT.buckets || !retention.equals(DEFAULT.retention)) {
      throw path.refusal(
          "create",
          store,
          "this store has no buckets and no history. Leave out 'ojai.buckets' and"
              + " 'ojai.retention'.");
    }
  }

  /** Fails if split points are set, for a store that has no regions. */
  public void refuseSplits(TablePath path, DocumentStore store) throws IOException {
    if (!splits.isEmpty()) {
      throw path.refusal("create", store, "this store has no regions. Leave out 'ojai.splits'.");
    }
  }
}
