package io.hiveojai.hive.ddl;

import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.net.URI;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapred.JobConf;

/** What a secure cluster asks about a table. Hive's hooks for this allow no checked exception. */
public final class AccessControl {
  private static final String PLAN_KEYS = "hiveojai.";

  private AccessControl() {}

  /** The document table that a definition leads to, also before CREATE has recorded its store. */
  public static URI uriOf(Table table, Configuration conf) {
    try {
      TableProperties properties = DocumentProperties.of(table);
      return Stores.open(TablePlacement.storeUri(properties), conf)
          .uriOf(properties.get(DocumentProperties.PATH));
    } catch (IOException | DefinitionException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Hive obtains tokens only for its own folder of a table, which says nothing of the store. */
  public static void prepare(Properties table, JobConf job) {
    String store = table.getProperty(DocumentProperties.STORE.name());
    try {
      // The tasks of CREATE TABLE AS SELECT write only to Hive's scratch space.
      if (store != null) {
        Stores.open(store, job).prepare(job);
      }
    } catch (IOException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A statement's plan travels in such properties, and could name documents that no rule saw. */
  static void refusePlanKeys(TableProperties table) throws DefinitionException {
    for (String key : table.asMap().keySet()) {
      if (key.startsWith(PLAN_KEYS)) {
        throw table.invalid("properties that start with '" + PLAN_KEYS + "' cannot be set.");
      }
    }
  }

  /**
   * Hive does not show its authorizer a temporary table, nor the SerDe properties that LIKE copies.
   */
  static void refuseWhatNoRuleSaw(Table table, TableProperties all)
      throws DefinitionException, HiveException {
    if (!Hive.get().getConf().getBoolean("hive.security.authorization.enabled", false)) {
      return;
    }
    if (table.isTemporary()) {
      throw all.invalid("Hive checks no access rule for a temporary table. Leave out TEMPORARY.");
    }
    TableProperties ofSerDe = new TableProperties(table.getSd().getSerdeInfo().getParameters());
    if (CreateTable.isOn(table, hive_metastoreConstants.TABLE_IS_CTLT)
        && (ofSerDe.find(DocumentProperties.STORE).isPresent()
            || ofSerDe.find(DocumentProperties.PATH).isPresent())) {
      throw all.invalid(
          "Hive checks no access rule for the SERDEPROPERTIES of CREATE TABLE … LIKE. List the"
              + " columns instead.");
    }
  }
}
