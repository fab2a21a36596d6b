package io.hiveojai.store;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a table is created with, besides its ids and fields. Immutable. */
public final class TableOptions {
  public static final TableOptions DEFAULT = new TableOptions(1, Duration.ofDays(7));

  static final String NO_INDEXES =
      "only the file store and MongoDB have indexes, and this store finds documents by their ids"
          + " alone. Leave out 'ojai.indexes'.";

  private final int buckets;
  private final Duration retention;
  private final List<byte[]> splits;
  private final List<List<String>> indexes;

  public TableOptions(int buckets, Duration retention) {
    this(buckets, retention, Collections.emptyList());
  }

  public TableOptions(int buckets, Duration retention, List<byte[]> splits) {
    this(buckets, retention, splits, Collections.emptyList());
  }

  private TableOptions(
      int buckets, Duration retention, List<byte[]> splits, List<List<String>> indexes) {
    this.indexes = indexes;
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

  /** The paths on which equality finds documents without a scan. Each is a list of keys. */
  public List<List<String>> indexes() {
    return indexes;
  }

  public TableOptions withIndexes(List<List<String>> paths) {
    List<List<String>> copy = new ArrayList<>();
    for (List<String> path : paths) {
      copy.add(Collections.unmodifiableList(new ArrayList<>(path)));
    }
    return new TableOptions(buckets, retention, splits, Collections.unmodifiableList(copy));
  }

  public TableOptions withoutSplits() {
    return new TableOptions(buckets, retention, Collections.emptyList(), indexes);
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

  /** Fails if indexes are set, for a store that has none. */
  public void refuseIndexes(TablePath path, DocumentStore store) throws IOException {
    if (!indexes.isEmpty()) {
      throw path.refusal("create", store, NO_INDEXES);
    }
  }
}
