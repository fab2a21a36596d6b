package io.hiveojai.store;

import java.util.UUID;

/** Names one write to one table, across all processes that take part in it. */
public final class WriteId {
  private final UUID uuid;
  private final long baseVersion;

  /** {@code baseVersion} is a version that the table had before the write began. */
  public WriteId(UUID uuid, long baseVersion) {
    this.uuid = uuid;
    this.baseVersion = baseVersion;
  }

  public UUID uuid() {
    return uuid;
  }

  /** Spares a commit the search of older history for an earlier try of itself. */
  public long baseVersion() {
    return baseVersion;
  }
}
