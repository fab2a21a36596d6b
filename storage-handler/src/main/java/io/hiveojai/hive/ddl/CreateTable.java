package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Metastore;
import io.hiveojai.compat.StatementText;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** One CREATE TABLE: makes or finds the document table, and records which it is. */
public final class CreateTable {
  /** The class names that CREATE records. They are text so that DDL does not depend on reading. */
  static final String INPUT_FORMAT = "io.hiveojai.hive.read.DocumentInputFormat";

  static final String SERDE = "io.hiveojai.hive.DocumentSerDe";
  private static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";

  private final Table table;
  private final Configuration conf;
  private final Configuration query;
  private final TableSpec spec;
  private final @Nullable QueryRows queryRows;
  private @Nullable PendingTable pending;
  private @Nullable IndexChange indexes;
  private boolean inMetastore;

  /** The rows that the query of a CREATE TABLE AS SELECT has already produced. */
  public interface QueryRows {
    /** Calling it again gives the same rows. */
    TableContents gather(TableSpec spec) throws IOException;

    void delete();
  }

  public CreateTable(Table table, @Nullable QueryRows queryRows, Configuration conf)
      throws DefinitionException, HiveException {
    this.table = table;
    this.queryRows = queryRows;
    this.conf = conf;
    query = CurrentQuery.settings();
    spec = TableSpec.of(DocumentProperties.of(table));
  }

  /** Runs before the metastore is called, so the Hive table appears with all its rows at once. */
  public void prepare() throws DefinitionException, HiveException, IOException {
    refuseUnsupportedClauses();
    AccessControl.refusePlanKeys(spec.properties());
    AccessControl.refuseWhatNoRuleSaw(table, spec.properties());
    ColumnFields.refuseMemberMappings(spec, Collections.emptyMap());
    IndexChange.refuseSlips(spec, Collections.emptyList());
    TablePlacement placement = new TablePlacement(spec, conf);
    DdlRecovery recovery = new DdlRecovery(query);
    UUID uuid;
    if (makesDocumentTable()) {
      translateIfStrict();
      TableContents rows = queryRows == null ? TableContents.NONE : queryRows.gather(spec);
      pending = PendingTable.make(table, placement, rows, recovery);
      inMetastore = pending.hasItsHiveTable(table);
      uuid = pending.uuid();
    } else {
      recovery.settle(placement.store().uri(), spec.path(), null);
      DocumentTable documents = placement.find();
      uuid = documents.uuid();
      indexes = new IndexChange(spec, placement.store().uri(), documents);
      indexes.addMissing();
      disownUnlessAsked();
    }
    describeStorage(table.getSd());
    table.putToParameters(DocumentProperties.STORE.name(), placement.store().uri());
    table.putToParameters(DocumentProperties.TABLE_UUID.name(), uuid.toString());
  }

  /** Whether the metastore has the table already, from a call whose reply was lost. */
  public boolean isInMetastore() {
    return inMetastore;
  }

  public void commit() throws IOException, HiveException {
    if (pending != null) {
      pending.commit(table);
    }
    if (queryRows != null) {
      queryRows.delete();
    }
  }

  public void rollBack() throws IOException, HiveException {
    if (pending != null) {
      pending.rollBack();
    }
    if (indexes != null) {
      indexes.undo();
    }
  }

  private boolean makesDocumentTable() {
    // Hive 4's SHOW CREATE TABLE prints a managed table as external, with the other two flags.
    return !Metastore.isOn(table, TableAddress.EXTERNAL)
        || (Metastore.isOn(table, TRANSLATED) && Metastore.isOn(table, TableAddress.PURGE));
  }

  /**
   * A site can make external.table.purge the default. That is meant for a table's own folder, and
   * must not give an external table the ownership of documents that already exist.
   */
  private void disownUnlessAsked() {
    boolean byDefault =
        query.getBoolean("hive.external.table.purge.default", false)
            || query.get("hive.table.parameters.default", "").contains(TableAddress.PURGE);
    if (byDefault && !StatementText.setsProperty(TableAddress.PURGE, query)) {
      table.putToParameters(TableAddress.PURGE, "false");
    }
  }

  /** Makes the table an external one that owns its data, as Hive 4 would do by itself. */
  private void translateIfStrict() throws HiveException {
    if (Metastore.refusesManagedTables()) {
      table.setTableType(TableType.EXTERNAL_TABLE.name());
      for (String flag : Arrays.asList(TableAddress.EXTERNAL, TableAddress.PURGE, TRANSLATED)) {
        table.putToParameters(flag, "TRUE");
      }
    }
  }

  private static void describeStorage(StorageDescriptor storage) {
    // A LOCATION, as SHOW CREATE TABLE prints, could be another table's folder.
    storage.unsetLocation();
    // CREATE TABLE … LIKE brings the default format's SerDe.
    storage.getSerdeInfo().setSerializationLib(SERDE);
    // Hive 4's CHANGE COLUMN fails without an input format. Given an output format too, its CREATE
    // TABLE … LIKE would copy both into a table that has no handler.
    storage.setInputFormat(INPUT_FORMAT);
    storage.unsetOutputFormat();
  }

  private void refuseUnsupportedClauses() throws IOException {
    StorageDescriptor storage = table.getSd();
    if (table.getPartitionKeysSize() > 0) {
      throw refusal("a document table has no partitions. Leave out PARTITIONED BY.");
    }
    if (storage.getBucketColsSize() > 0 || storage.getNumBuckets() > 0) {
      throw refusal("a document table has no Hive buckets. Leave out CLUSTERED BY.");
    }
    if (storage.isSetSkewedInfo() && storage.getSkewedInfo().getSkewedColNamesSize() > 0) {
      throw refusal("a document table is ordered by id alone. Leave out SKEWED BY.");
    }
    if (Metastore.isOn(table, "transactional")) {
      throw refusal("a document table makes its own commits. Leave out 'transactional'.");
    }
    if (TableType.MATERIALIZED_VIEW.name().equals(table.getTableType())) {
      throw refusal("a document table cannot hold a materialized view. Leave out STORED BY.");
    }
    if (table.isTemporary() && makesDocumentTable()) {
      throw refusal(
          "Hive ends a temporary table without telling its handler, so the documents would stay."
              + " Leave out TEMPORARY.");
    }
    if (queryRows != null && !makesDocumentTable()) {
      throw refusal(
          "an external table shows documents that exist, and AS SELECT makes new ones. Leave out"
              + " EXTERNAL.");
    }
  }

  private IOException refusal(String reason) {
    return new IOException("Cannot create table " + spec.hiveName() + ": " + reason);
  }
}
