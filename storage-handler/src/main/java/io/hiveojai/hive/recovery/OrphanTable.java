package io.hiveojai.hive.recovery;

import io.hiveojai.compat.Metastore;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableDisabledException;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The document table that an interrupted CREATE or DROP may have left without an owner. */
final class OrphanTable {
  private static final Logger LOG = LoggerFactory.getLogger(OrphanTable.class);

  private final DdlIntent intent;
  private final DocumentStore store;

  OrphanTable(DdlIntent intent, Configuration conf) throws IOException {
    this.intent = intent;
    store = Stores.open(intent.store, conf);
  }

  /** Deletes the table, unless a Hive table needs it or someone has written to it since. */
  void deleteIfUnused(DdlJournal.Entry entry)
      throws IOException, HiveException, DefinitionException {
    if (intent.kind == DdlIntent.Kind.CREATE) {
      undoCreate(entry);
    } else if (!hasOwner() && isAsDropped()) {
      LOG.info("Finishing {}, which was interrupted.", intent);
      delete();
    }
  }

  /** Finishes the DROP for the statement that began it and then lost the metastore's reply. */
  void finishOwnDrop() throws IOException, HiveException, DefinitionException {
    if (!hasOwner()) {
      delete();
    }
  }

  void delete() throws IOException {
    if (intent.kind == DdlIntent.Kind.PURGE) {
      store.drop(intent.path, intent.id);
    } else {
      store.moveToTrash(intent.path, intent.id);
    }
  }

  /** The version of the table at the path, if that can be read. */
  long version() {
    try {
      Optional<DocumentTable> table = store.open(intent.path);
      return table.isPresent() ? table.get().version() : DdlIntent.ANY_VERSION;
    } catch (IOException | UncheckedIOException e) {
      // A table can be dropped however damaged it is, and a half-dropped one may not open.
      LOG.debug("Cannot read the version for {}.", intent, e);
      return DdlIntent.ANY_VERSION;
    }
  }

  private void undoCreate(DdlJournal.Entry entry) throws IOException, HiveException {
    Optional<DocumentTable> found = store.open(intent.path);
    if (!found.isPresent()) {
      return;
    }
    UUID uuid = found.get().uuid();
    // Reading the catalog is slow, so the check for other writes follows it and is up to date.
    if (entry.table().orElse(uuid).equals(uuid)
        && hiveTablesOver(uuid).isEmpty()
        && (found.get().isUnwritten() || found.get().isLastWrittenBy(intent.id))) {
      LOG.info("Undoing {}, which was interrupted.", intent);
      store.moveToTrash(intent.path, uuid);
    }
  }

  /** Whether nobody has written to the table since the DROP began. */
  private boolean isAsDropped() throws IOException {
    if (intent.version == DdlIntent.ANY_VERSION) {
      return true;
    }
    DocumentTable table;
    try {
      table = store.open(intent.path).orElse(null);
    } catch (TableDisabledException halfDropped) {
      return true;
    }
    // With another table at the path, or none, only the dropped one's files can be left.
    if (table == null || !table.uuid().equals(intent.id)) {
      return true;
    }
    // Other programs' writes change no version, so any of their table's documents may be new.
    return table.hasOtherWriters() ? table.isEmpty() : table.version() == intent.version;
  }

  /** The Hive table may have been renamed instead of dropped. */
  private boolean hasOwner() throws HiveException, DefinitionException {
    for (Table table : hiveTablesOver(intent.id)) {
      if (TableAddress.of(table).isOwner()) {
        return true;
      }
    }
    return false;
  }

  private static List<Table> hiveTablesOver(UUID documents) throws HiveException {
    return Metastore.findAll(table -> DocumentProperties.hasUuid(table, documents));
  }
}
