package io.hiveojai.store;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** One keyed table of documents. Safe for use by many threads; its readers and writers are not. */
public interface DocumentTable {
  /**
   * The setting that marks the scans of a statement that writes. They must not read from a replica,
   * which may lag.
   */
  String READ_LATEST = "hiveojai.read.latest";

  /** Tells this table from any earlier or later one at the same path. */
  UUID uuid();

  IdType idType();

  /**
   * Returns the table as seen by a caller whose ids have this type. Only a table that does not
   * record the type of its ids, such as another program's collection, adapts to it.
   */
  default DocumentTable expecting(IdType ids) {
    return this;
  }

  /** The top-level fields that writers have declared, each in the shape that it first had. */
  Map<String, Shape> fields() throws IOException;

  TableOptions options() throws IOException;

  /** False if no write can be committed where the table is, whoever makes it. */
  boolean isWritable();

  /**
   * Whether other programs write the table, without a new version and in types of the store's own.
   * Only {@link #stageEdits} then notices their changes, and keeps those types.
   */
  default boolean hasOtherWriters() {
    return false;
  }

  /** Changes {@link TableOptions#retention} for every user of the table. */
  void retain(Duration retention) throws IOException;

  /**
   * Replaces {@link TableOptions#indexes} for every user of the table, and builds what is missing.
   * A store may leave a part of that work to later commits and compactions. Answers are the same
   * whether or not an index has been built.
   */
  void setIndexes(List<List<String>> paths) throws IOException;

  /** Adds to {@link TableOptions#indexes}, and keeps those that are there. */
  default void addIndexes(List<List<String>> paths) throws IOException {
    List<List<String>> all = new ArrayList<>(options().indexes());
    int before = all.size();
    for (List<String> path : paths) {
      if (all.stream().noneMatch(other -> isSameIndex(path, other))) {
        all.add(path);
      }
    }
    if (all.size() > before) {
      setIndexes(all);
    }
  }

  /** Whether an index on one path is also an index on the other. */
  default boolean isSameIndex(List<String> path, List<String> other) {
    return path.equals(other);
  }

  /** Sums up the latest version. */
  TableSummary describe() throws IOException;

  /** The number of the latest version. It starts at 0 and grows with every commit. */
  long version() throws IOException;

  /**
   * As {@link #version}, for a caller that can bear to miss another process's recent commit. A
   * store may then answer without a request.
   */
  default long lastSeenVersion() throws IOException {
    return version();
  }

  /**
   * As {@link #version}, for a caller that only reads. A store without history returns 0 and saves
   * a request.
   */
  default long versionToRead() throws IOException {
    return version();
  }

  /**
   * Fails in a store that keeps no history. Such a store ignores the version that a read asks for.
   */
  default void requireHistory() throws IOException {}

  /**
   * Whether the store knows that a version's documents have no fields but these, each of its shape.
   */
  boolean holdsOnly(long version, Map<String, Shape> fields) throws IOException;

  /** The latest versions that are still kept, newest first. */
  List<Version> history(int limit) throws IOException;

  /** The version that was the latest at a time. Fails if it is no longer kept. */
  long versionAt(Instant time) throws IOException;

  /**
   * Replaces all documents, in one commit, with those of a kept version of this table or of one
   * that was created like it.
   *
   * @param write names the commit, for {@link #isLastWrittenBy}
   */
  void overwriteWith(DocumentTable source, long version, UUID write) throws IOException;

  /** Makes the documents of a kept version the present ones, as a new version. */
  default void restore(long version) throws IOException {
    overwriteWith(this, version, UUID.randomUUID());
  }

  /**
   * Whether this write was committed, and nothing has changed a document since. False if the store
   * cannot tell, as when it {@link #hasOtherWriters}.
   */
  default boolean isLastWrittenBy(UUID write) throws IOException {
    return false;
  }

  default boolean isEmpty() throws IOException {
    try (OrderedReader documents =
        new OrderedReader(this, versionToRead(), Filter.ALL, Projection.ALL)) {
      return !documents.next();
    }
  }

  /** Whether the table has had no commit, and no other program has put a document into it. */
  default boolean isUnwritten() throws IOException {
    return isEmpty() && version() == 0;
  }

  /**
   * Drops the table if it {@link #isUnwritten}. A write that races this call either fails or keeps
   * the table. A table that {@link #hasOtherWriters} cannot ensure that, and stays.
   */
  default void dropIfUnwritten() throws IOException {}

  /**
   * Divides a version's documents into splits of about {@code splitBytes}. With {@link
   * Long#MAX_VALUE} they are as few as can be, and each is read in id order.
   */
  List<Split> planSplits(long version, Filter filter, long splitBytes) throws IOException;

  DocumentReader read(Split split, Projection projection) throws IOException;

  /**
   * Starts one part of a write. Nothing is visible before the commit.
   *
   * @param fields the fields that the documents are expected to have
   */
  DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException;

  /** As {@link #stage}, with each document edited. Commit it as {@link WriteId#havingRead}. */
  DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException;

  /** As {@link #stage}, for a part that deletes the documents of the ids that it is given. */
  DocumentWriter stageDeletions(WriteId write) throws IOException;

  /**
   * As {@link #stageChecks}, but the part also deletes the documents. A table without {@link
   * #hasOtherWriters other writers} needs no check, as {@link WriteId#havingRead} finds any change.
   */
  default DocumentWriter stageDeletions(WriteId write, Editor check) throws IOException {
    return stageDeletions(write);
  }

  /**
   * Changes a statement's settings so that its scans of this table keep what they read. The write's
   * edits and deletions then depend on that. Only a table with other writers needs it, and fails if
   * it cannot do it.
   */
  default void recordScans(WriteId write, Configuration statement) throws IOException {}

  /**
   * Starts a part that writes nothing, in a table that {@link #hasOtherWriters}. {@code check} is
   * shown each stored document, and throws if it is not as the write read it; its result is
   * ignored. The commit then fails if any of its {@link Editor#dependencies} has changed again.
   */
  default DocumentWriter stageChecks(WriteId write, Editor check) throws IOException {
    throw new UnsupportedOperationException("Only a table with other writers takes checks.");
  }

  /**
   * Publishes the parts at once, and discards whatever else was staged for the write. Its documents
   * replace those of every earlier commit, and a later part's replace an earlier part's. Does
   * nothing if the write has been committed before. Fails if the table has been dropped.
   */
  void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException;

  /**
   * Divides the work of a full compaction, which changes no document. Each split is given to {@link
   * #compact}, and the parts to {@link #commit}, with no others. There is at least one split.
   */
  List<Split> planCompaction(long splitBytes) throws IOException;

  /** Stages one split of a compaction. {@code heartbeat} is called now and then. */
  StagedPart compact(WriteId write, Split split, Runnable heartbeat) throws IOException;

  /** Deletes what was staged for a write that will not be committed. */
  void discard(WriteId write) throws IOException;
}
