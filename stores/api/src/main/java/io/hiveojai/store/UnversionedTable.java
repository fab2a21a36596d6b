package io.hiveojai.store;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A table that keeps only its current documents. It has no history, no typed columns and no files
 * that hive-ojai compacts.
 */
public abstract class UnversionedTable implements DocumentTable {
  /** The error for what cannot be done with this table. */
  public abstract IOException refusal(String verb, String reason);

  /** The error for a write that lost a race. {@code what} is as for {@link ConflictException}. */
  public final ConflictException conflictOver(String what) {
    return new ConflictException(
        String.valueOf(refusal("write", ConflictException.reason(what)).getMessage()));
  }

  /** Replaces all documents with those of another store's table. */
  protected abstract void replaceAll(OrderedReader documents, UUID write) throws IOException;

  @Override
  public final void overwriteWith(DocumentTable source, long version, UUID write)
      throws IOException {
    source.requireHistory();
    try (OrderedReader documents = new OrderedReader(source, version, Filter.ALL, Projection.ALL)) {
      replaceAll(documents, write);
    }
  }

  @Override
  public final long versionToRead() {
    return 0;
  }

  @Override
  public final Map<String, Shape> fields() {
    return Collections.emptyMap();
  }

  @Override
  public TableOptions options() throws IOException {
    return TableOptions.DEFAULT;
  }

  @Override
  public final boolean isWritable() {
    return true;
  }

  @Override
  public final boolean holdsOnly(long version, Map<String, Shape> fields) {
    return false;
  }

  @Override
  public final void requireHistory() throws IOException {
    throw noHistory();
  }

  @Override
  public final void retain(Duration retention) throws IOException {
    throw noHistory();
  }

  @Override
  public final List<Version> history(int limit) throws IOException {
    throw noHistory();
  }

  @Override
  public final long versionAt(Instant time) throws IOException {
    throw noHistory();
  }

  @Override
  public final List<Split> planCompaction(long splitBytes) throws IOException {
    throw noCompaction();
  }

  @Override
  public final StagedPart compact(WriteId write, Split split, Runnable heartbeat)
      throws IOException {
    throw noCompaction();
  }

  private IOException noHistory() {
    return refusal("show the history of", "this store keeps no history.");
  }

  private IOException noCompaction() {
    return refusal("compact", "this store sees to that itself.");
  }

  @Override
  public void setIndexes(List<List<String>> paths) throws IOException {
    if (!paths.isEmpty()) {
      throw refusal("index", TableOptions.NO_INDEXES);
    }
  }

  @Override
  public TableSummary describe() throws IOException {
    return TableSummary.Estimate.unknown();
  }
}
