package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Metastore;
import io.hiveojai.compat.StatementText;
import io.hiveojai.hive.recovery.DdlIntent;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Property;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** One ALTER TABLE. It changes no document, unless it restores an earlier version. */
public final class AlterTable {
  private static final String RENAME = "RENAME";
  private static final String ADD_COLUMNS = "ADDCOLS";
  private static final String CHANGE_COLUMN = "RENAME_COLUMN";

  /** The names in Hive's AlterTableType. Hive 3 lets only the first three through to a handler. */
  private static final List<String> ALLOWED =
      Arrays.asList(
          "ADDPROPS",
          "DROPPROPS",
          ADD_COLUMNS,
          CHANGE_COLUMN,
          RENAME,
          "SET_SERDE_PROPS",
          "OWNER",
          "EXECUTE");

  /** Changing one would abandon the table's documents, or lay claim to another table's. */
  private static final List<Property<?>> FIXED =
      Arrays.asList(
          DocumentProperties.PATH,
          DocumentProperties.ID_COLUMN,
          DocumentProperties.STORE,
          DocumentProperties.BUCKETS,
          DocumentProperties.SPLITS,
          DocumentProperties.TABLE_UUID);

  private final String operation;
  private final Table before;
  private final Table after;
  private final Configuration conf;

  /** Hive shows a hook only the new definition, so the old one is fetched from the metastore. */
  public AlterTable(Table after, Map<String, String> context, Configuration conf)
      throws HiveException {
    this.after = after;
    this.conf = conf;
    operation = context.getOrDefault(HiveMetaHook.ALTER_TABLE_OPERATION_TYPE, "");
    String database = context.getOrDefault(HiveMetaHook.OLD_DB_NAME, after.getDbName());
    String name = context.getOrDefault(HiveMetaHook.OLD_TABLE_NAME, after.getTableName());
    before = Hive.get().getTable(database, name).getTTable();
  }

  /** Throws, because Hive's own refusal would list the wrong operations as allowed. */
  public static void requireAllowed(String operation) {
    if (operation.equals("REPLACE_COLUMNS")) {
      throw new UnsupportedOperationException(
          "Cannot replace the columns of a document table: Hive allows that only for its own"
              + " SerDes. Use ADD COLUMNS or CHANGE COLUMN, or create an external table with the"
              + " new columns over the same path.");
    }
    if (!ALLOWED.contains(operation)) {
      throw new UnsupportedOperationException(
          "Cannot alter a document table with "
              + operation
              + ". ALTER TABLE can add and change its columns, rename it, and set its properties"
              + " and its owner.");
    }
  }

  /** Hive 4 also runs a DELETE without WHERE as TRUNCATE, so it is allowed for external tables. */
  public static void truncate(Table table, @Nullable List<String> partitions, Configuration conf)
      throws IOException, DefinitionException {
    TableProperties properties = DocumentProperties.of(table);
    if (partitions != null) {
      throw new IOException(
          "Cannot truncate a partition of table " + properties.tableName() + ": it has none.");
    }
    TableSpec.of(properties).requireCurrent();
    DocumentTable documents = new TableAddress(properties).open(conf);
    WriteId write = new WriteId(UUID.randomUUID(), documents.version());
    documents.commit(write, Collections.emptyList(), CommitMode.OVERWRITE);
  }

  /** Checks the new definition, and completes it. */
  public void run() throws DefinitionException, HiveException, IOException {
    Map<String, String> asked = new HashMap<>(after.getParameters());
    try {
      checkAndComplete();
    } catch (HiveException e) {
      // If the connection broke, the client calls the hook again with this same object. It must
      // then still hold the restore property, which we have removed.
      after.setParameters(asked);
      throw e;
    }
  }

  private void checkAndComplete() throws DefinitionException, HiveException, IOException {
    TableProperties old = DocumentProperties.of(before);
    String handler = hive_metastoreConstants.META_TABLE_STORAGE;
    if (!Objects.equals(before.getParameters().get(handler), after.getParameters().get(handler))) {
      // Hive authorizes an ALTER against the table's old handler, so this would bypass the rules.
      throw new IOException(
          "Cannot turn table " + old.tableName() + " into a document table. Create another.");
    }
    AccessControl.refusePlanKeys(DocumentProperties.of(after));
    requireSameDocuments(old);
    requireSameIdColumn(old);
    if (Metastore.isOn(after, "transactional")) {
      throw new IOException(
          "Cannot make table " + old.tableName() + " transactional: it makes its own commits.");
    }
    if (operation.equals(CHANGE_COLUMN)) {
      ColumnFields.followRename(before, after);
    }
    Optional<AsOf> restored = DocumentProperties.of(after).find(DocumentProperties.RESTORE);
    after.getParameters().remove(DocumentProperties.RESTORE.name());
    if (operation.equals(ADD_COLUMNS)) {
      ColumnFields.separateAdded(before, after, conf);
    }
    TableSpec spec = TableSpec.of(DocumentProperties.of(after));
    ColumnFields.refuseMemberMappings(spec, old.asMap());
    List<List<String>> indexed = IndexChange.listedBy(before);
    IndexChange.refuseSlips(spec, indexed);
    if (operation.equals(RENAME)) {
      // Hive would leave an external table in its old folder, which the next table with the old
      // name would share. Jobs tell tables apart by their folders.
      String store = old.get(DocumentProperties.STORE);
      after
          .getSd()
          .setLocation(TablePlacement.hiveFolderOf(spec.hiveName(), store, "rename to", conf));
    }
    TableAddress address = new TableAddress(old);
    // A DROP that never reached the metastore may have left an intent. Settle it while the old
    // definition can still show that the table was not dropped.
    Configuration query = CurrentQuery.settings();
    DdlRecovery recovery = new DdlRecovery(query);
    recovery.settle(address.store(), address.path(), null);
    if (address.isOwner() && !spec.address().isOwner()) {
      recovery.withdrawDrops(DdlIntent.toDrop(address, DdlIntent.Kind.DROP));
    }
    Optional<Duration> retention = spec.properties().find(DocumentProperties.RETENTION);
    if (retention.equals(old.find(DocumentProperties.RETENTION))
        && !(retention.isPresent()
            && StatementText.setsProperty(DocumentProperties.RETENTION.name(), query))) {
      retention = Optional.empty();
    }
    // Setting the same list again brings back an index that has gone missing.
    boolean changesIndexes =
        !indexed.equals(spec.options().indexes())
            || (!indexed.isEmpty()
                && StatementText.setsProperty(DocumentProperties.INDEXES.name(), query));
    if (retention.isPresent() || restored.isPresent() || changesIndexes) {
      changeDocuments(spec, retention, restored, indexed);
    }
  }

  /**
   * Hive 3 calls no hook once the metastore has accepted an ALTER. So the definition is stored from
   * here, before the documents change, and Hive's own call then stores the same again.
   */
  private void changeDocuments(
      TableSpec spec, Optional<Duration> retention, Optional<AsOf> past, List<List<String>> indexed)
      throws DefinitionException, HiveException, IOException {
    DocumentTable documents = spec.address().open(conf);
    Optional<Long> version = Optional.empty();
    if (past.isPresent()) {
      spec.requireCurrent();
      version = Optional.of(past.get().versionIn(documents, CurrentQuery.timeZone(conf)));
    }
    IndexChange indexes = new IndexChange(spec, spec.address().store(), documents);
    Metastore.replace(after);
    try {
      indexes.addMissing();
      // A restore ends with table maintenance, which must not expire the versions that a longer
      // retention is to keep.
      boolean longer =
          retention.isPresent() && retention.get().compareTo(documents.options().retention()) > 0;
      if (longer) {
        documents.retain(retention.get());
      }
      if (version.isPresent()) {
        documents.restore(version.get());
      }
      if (retention.isPresent() && !longer) {
        documents.retain(retention.get());
      }
    } catch (DefinitionException | IOException | RuntimeException e) {
      try {
        Metastore.replace(before);
        indexes.undo();
      } catch (HiveException | IOException undoFailure) {
        e.addSuppressed(undoFailure);
      }
      throw e;
    }
    try {
      indexes.dropNoLongerListed(indexed);
    } catch (HiveException | IOException e) {
      // A restore cannot be taken back, and a spare index changes no answer. So the ALTER stands.
      throw new IOException(
          String.format(
              "Cannot drop an index of table %s, although its properties were changed: %s To try"
                  + " again, list the index in '%s', and then take it out.",
              spec.hiveName(), e.getMessage(), DocumentProperties.INDEXES.name()),
          e);
    }
  }

  private void requireSameDocuments(TableProperties old) throws DefinitionException, IOException {
    TableProperties changed = DocumentProperties.of(after);
    for (Property<?> property : FIXED) {
      if (!old.find(property).equals(changed.find(property))) {
        throw new IOException(
            String.format(
                "Cannot change '%s' of table %s. Create another table instead.",
                String.join("' or '", property.spellings()), old.tableName()));
      }
    }
  }

  private void requireSameIdColumn(TableProperties old) throws DefinitionException, IOException {
    String id = old.get(DocumentProperties.ID_COLUMN);
    if (!typeOf(id, before).equals(typeOf(id, after))) {
      throw new IOException(
          String.format(
              "Cannot change the name or type of the id column %s of table %s. Create another"
                  + " table instead.",
              id, old.tableName()));
    }
  }

  /** Empty if the table has no such column. */
  private static String typeOf(String column, Table table) {
    return table.getSd().getCols().stream()
        .filter(field -> field.getName().equalsIgnoreCase(column))
        .map(FieldSchema::getType)
        .findAny()
        .orElse("")
        .toLowerCase(Locale.ROOT);
  }
}
