package io.hiveojai.hive.ddl;

import io.hiveojai.compat.DdlSyntax;
import io.hiveojai.compat.HiveVersion;
import io.hiveojai.hive.DocumentSerDe;
import io.hiveojai.hive.read.DocumentInputFormat;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.CtasStaging;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** One CREATE TABLE: makes or finds the document table, and records which it is. */
public final class CreateTable {
  private static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";
  private static final String STRICT = "metastore.strict.managed.tables";

  private final Table table;
  private final Configuration conf;
  private final Configuration query;
  private final TableSpec spec;
  private final Optional<CtasStaging> spool;
  private @Nullable PendingTable made;
  private boolean inMetastore;

  public CreateTable(Table table, Configuration conf) throws DefinitionException, HiveException, IOException {
    this.table = table;
    this.conf = conf;
    // The hook's own configuration is the session's, whose query id may be another statement's.
    query = Hive.get().getConf();
    spec = TableSpec.of(DocumentProperties.of(table));
    spool = CtasStaging.ofStatement(query);
  }

  /** Before the metastore is called. The Hive table appears only afterwards, with all its rows. */
  public void prepare() throws DefinitionException, HiveException, IOException {
    refuseUnsupportedClauses();
    AccessControl.refusePlanKeys(spec.properties());
    AccessControl.refuseWhatNoRuleSaw(table, spec.properties());
    ColumnFields.refuseMemberMappings(spec, Collections.emptyMap());
    TablePlacement placement = new TablePlacement(spec, conf);
    DdlRecovery recovery = new DdlRecovery(query);
    UUID uuid;
    if (makesDocumentTable()) {
      translateIfStrict();
      DocumentTable rows = spool.isPresent() ? spool.get().rows(spec) : null;
      made = PendingTable.make(table, placement, rows, recovery);
      inMetastore = made.haveTheirTable(table);
      uuid = made.uuid();
    } else {
      recovery.settle(placement.store().uri(), spec.path(), null);
      uuid = placement.find().uuid();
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
    if (made != null) {
      made.commit(table);
    }
    spool.ifPresent(CtasStaging::delete);
  }

  public void rollBack() throws IOException, HiveException {
    if (made != null) {
      made.rollBack();
    }
  }

  private boolean makesDocumentTable() {
    // The second is how Hive 4's SHOW CREATE TABLE prints a managed table.
    return !isOn(table, TableAddress.EXTERNAL)
        || (isOn(table, TRANSLATED) && isOn(table, TableAddress.PURGE));
  }

  /** A site's defaults are meant for a table's own folder, not for documents that exist. */
  private void disownUnlessAsked() {
    boolean byDefault =
        query.getBoolean("hive.external.table.purge.default", false)
            || query.get("hive.table.parameters.default", "").contains(TableAddress.PURGE);
    if (byDefault && !DdlSyntax.setsProperty(TableAddress.PURGE, query)) {
      table.putToParameters(TableAddress.PURGE, "false");
    }
  }

  /**
   * A strict metastore takes no managed table of a storage handler. Hive 4's turns it into an
   * external table that owns its data, and this does the same for Hive 3.
   */
  private void translateIfStrict() throws HiveException {
    try {
      if (!HiveVersion.COMMITS_IN_MOVE_TASK
          && Boolean.parseBoolean(Hive.get().getMSC().getConfigValue(STRICT, "false"))) {
        table.setTableType(TableType.EXTERNAL_TABLE.name());
        for (String flag : Arrays.asList(TableAddress.EXTERNAL, TableAddress.PURGE, TRANSLATED)) {
          table.putToParameters(flag, "TRUE");
        }
      }
    } catch (TException e) {
      throw new HiveException(e.getMessage(), e);
    }
  }

  private static void describeStorage(StorageDescriptor storage) {
    // A LOCATION, as SHOW CREATE TABLE prints, could be another table's folder.
    storage.unsetLocation();
    // CREATE TABLE … LIKE brings the default format's SerDe.
    storage.getSerdeInfo().setSerializationLib(DocumentSerDe.class.getName());
    // Hive 4's CHANGE COLUMN fails without an input format. Given an output format too, its CREATE
    // TABLE … LIKE would copy both into a table that has no handler.
    storage.setInputFormat(DocumentInputFormat.class.getName());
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
    if (isOn(table, "transactional")) {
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
    if (spool.isPresent() && !makesDocumentTable()) {
      throw refusal(
          "an external table shows documents that exist, and AS SELECT makes new ones. Leave out"
              + " EXTERNAL.");
    }
  }

  static boolean isOn(Table table, String parameter) {
    return table.isSetParameters() && Boolean.parseBoolean(table.getParameters().get(parameter));
  }

  private IOException refusal(String reason) {
    return new IOException("Cannot create table " + spec.hiveName() + ": " + reason);
  }
}
