package io.hiveojai.store.write;

import java.util.UUID;

/** Names one write to one table, across all processes that take part in it. */
public final class WriteId {
  private final UUID uuid;
  private final long baseVersion;
  private final boolean hasRead;
  private final boolean overwrites;

  /** {@code baseVersion} is a version that the table had before the write began. */
  public WriteId(UUID uuid, long baseVersion) {
    this(uuid, baseVersion, false, false);
  }

  private WriteId(UUID uuid, long baseVersion, boolean hasRead, boolean overwrites) {
    this.uuid = uuid;
    this.baseVersion = baseVersion;
    this.hasRead = hasRead;
    this.overwrites = overwrites;
  }

  /**
   * The same write, as one that depends on the documents of its base version. Its commit fails if
   * another has since written any document that it would replace or delete.
   */
  public WriteId havingRead() {
    return new WriteId(uuid, baseVersion, true, overwrites);
  }

  public boolean hasRead() {
    return hasRead;
  }

  /**
   * The same write, as one whose commit is expected to discard all earlier documents. That is only
   * a hint which saves its tasks work: the mode that is given to the commit decides.
   */
  public WriteId overwriting() {
    return new WriteId(uuid, baseVersion, hasRead, true);
  }

  public boolean overwrites() {
    return overwrites;
  }

  public UUID uuid() {
    return uuid;
  }

  /**
   * The version whose documents the write edits. Any earlier try to commit this write made a later
   * version, so the search for one can stop here.
   */
  public long baseVersion() {
    return baseVersion;
  }
}
