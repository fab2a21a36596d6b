package io.hiveojai.hive.table;

import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableVersion;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;

/** The store and path of an existing Hive table's documents, and whether the table owns them. */
public final class TableAddress {
  public static final String EXTERNAL = "EXTERNAL";
  public static final String PURGE = "external.table.purge";

  /** The properties, besides the declared ones, that an address is read from. */
  static final String[] HIVE_KEYS = {EXTERNAL, PURGE};

  private final String hiveName;
  private final String store;
  private final TablePath path;
  private final UUID createdWith;
  private final boolean managed;
  private final boolean showsThePast;

  public TableAddress(TableProperties properties) throws DefinitionException {
    hiveName = properties.tableName();
    store = properties.get(DocumentProperties.STORE);
    path = properties.get(DocumentProperties.PATH);
    createdWith = properties.get(DocumentProperties.TABLE_UUID);
    // Hive 4 turns a managed table of a storage handler into an external one with the purge flag.
    Map<String, String> values = properties.asMap();
    managed =
        !Boolean.parseBoolean(values.get(EXTERNAL)) || Boolean.parseBoolean(values.get(PURGE));
    showsThePast = values.containsKey(DocumentProperties.AS_OF.name());
  }

  public static TableAddress of(Table table) throws DefinitionException {
    return new TableAddress(DocumentProperties.of(table));
  }

  public String hiveName() {
    return hiveName;
  }

  public String store() {
    return store;
  }

  public TablePath path() {
    return path;
  }

  /** The UUID of the document table that the Hive table was created with. */
  public UUID uuid() {
    return createdWith;
  }

  /** Whether dropping the Hive table deletes the documents. */
  public boolean isOwner() {
    return managed && !showsThePast;
  }

  /** Opens the document table that the path names now. */
  public DocumentTable open(Configuration conf) throws IOException {
    DocumentTable table = Stores.open(store, conf).open(path).orElseThrow(this::dropped);
    requireOwn(table.uuid());
    return table;
  }

  /** The document table that the path names now, and its latest version. */
  public TableVersion findLatest(Configuration conf) throws IOException {
    TableVersion latest = Stores.open(store, conf).findLatest(path).orElseThrow(this::dropped);
    requireOwn(latest.table);
    return latest;
  }

  /** Fails if the Hive table is managed, and was created with another document table. */
  public void requireOwn(UUID found) throws IOException {
    if (managed && !found.equals(createdWith)) {
      throw new IOException(
          String.format(
              "Cannot use table %s: %s was dropped, and another table now has its path. Drop the"
                  + " Hive table; that leaves the other one alone.",
              hiveName, this));
    }
  }

  /** Opens the document table that a statement was planned on. */
  public DocumentTable open(UUID planned, Configuration conf) throws IOException {
    Optional<DocumentTable> table = Stores.open(store, conf).reopen(path, planned);
    if (!table.isPresent()) {
      throw new IOException(
          "Cannot use table " + hiveName + ": " + this + " was dropped while the statement ran.");
    }
    return table.get();
  }

  private IOException dropped() {
    return new IOException(
        String.format(
            "Cannot use table %s: %s was dropped. Drop the Hive table, or create the document"
                + " table again.",
            hiveName, this));
  }

  /** Names the document table, whichever Hive table leads to it. */
  @Override
  public String toString() {
    return describe(path, store);
  }

  public static String describe(TablePath path, String store) {
    return "the document table " + path + " in " + store;
  }
}
