package io.hiveojai.store;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.mapred.JobConf;

/** A set of document tables. Tables are independent, even if one's path starts with another's. */
public interface DocumentStore {
  /** The folder of the default store in a Hive warehouse. */
  String DEFAULT_FOLDER = "ojai.tables";

  /** The setting with a folder in which a store that has no room of its own may stage writes. */
  String SCRATCH = "hiveojai.scratch";

  /** The store's URI in a form that means the same to every process. */
  String uri();

  /**
   * Creates an empty table, or returns nothing if the path has one. Of two racing calls, one wins.
   *
   * @param fields the fields that its documents are expected to have
   */
  Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException;

  Optional<DocumentTable> open(TablePath path) throws IOException;

  /**
   * Opens a table that is known to have had the path. If it has been dropped since, either this
   * returns nothing, or the table fails when it matters.
   */
  default Optional<DocumentTable> reopen(TablePath path, UUID uuid) throws IOException {
    return open(path).filter(table -> table.uuid().equals(uuid));
  }

  /** The table that has the path now, and its latest version. */
  default Optional<TableVersion> findLatest(TablePath path) throws IOException {
    DocumentTable table = open(path).orElse(null);
    return table == null
        ? Optional.empty()
        : Optional.of(new TableVersion(table.uuid(), table.version()));
  }

  /**
   * Names a draft of a table, and changes nothing. Empty if the store has no drafts: documents are
   * then copied into a new table with {@link DocumentTable#overwriteWith}.
   *
   * @param uuid a random one, which the table will have
   */
  default Optional<TableDraft> draft(
      TablePath path, UUID uuid, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    return Optional.empty();
  }

  /** The paths of all tables, in the order of their text. */
  List<TablePath> list() throws IOException;

  /** Names the table at a path, whether or not it exists, for rules of access to match. */
  URI uriOf(TablePath path) throws IOException;

  /** Gives a job what its tasks need to reach the store: settings, tokens and secrets. */
  void prepare(JobConf job) throws IOException;

  /** Deletes the table and its documents, unless the path now has no table or another one. */
  void drop(TablePath path, UUID uuid) throws IOException;

  /** As {@link #drop}, but files go to Hadoop's trash if that is on. A server has no trash. */
  default void moveToTrash(TablePath path, UUID uuid) throws IOException {
    drop(path, uuid);
  }

  /** Fails, with the reason, if no table can be created or written where the store is. */
  default void requireWritable() throws IOException {}
}
