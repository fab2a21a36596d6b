package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.HiveErrors;
import io.hiveojai.compat.Metastore;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.provider.Stores;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Names a table to Hive's authorizer, and refuses definitions that would bypass it. */
public final class AccessControl {
  private static final String PLAN_KEYS = "hiveojai.";

  private AccessControl() {}

  /** The URI that access rules name. It is known even before CREATE has recorded the store. */
  public static URI uriOf(Table table, Configuration conf) {
    return HiveErrors.callUnchecked(
        () -> {
          TableProperties properties = DocumentProperties.of(table);
          return Stores.open(TablePlacement.storeUri(properties), conf)
              .uriOf(properties.get(DocumentProperties.PATH));
        });
  }

  /**
   * Plans travel in properties with this prefix, so a user who set one could reach documents that
   * the authorizer never saw.
   */
  static void refusePlanKeys(TableProperties table) throws DefinitionException {
    for (String key : table.asMap().keySet()) {
      if (key.startsWith(PLAN_KEYS)) {
        throw table.invalid("properties that start with '" + PLAN_KEYS + "' cannot be set.");
      }
    }
  }

  /** Hive's authorizer sees neither a temporary table nor the SerDe properties of a LIKE. */
  static void refuseWhatNoRuleSaw(Table table, TableProperties all)
      throws DefinitionException, HiveException {
    if (!CurrentQuery.settings().getBoolean("hive.security.authorization.enabled", false)) {
      return;
    }
    if (table.isTemporary()) {
      throw all.invalid("Hive checks no access rule for a temporary table. Leave out TEMPORARY.");
    }
    TableProperties ofSerDe = new TableProperties(table.getSd().getSerdeInfo().getParameters());
    if (Metastore.isOn(table, hive_metastoreConstants.TABLE_IS_CTLT)
        && (ofSerDe.find(DocumentProperties.STORE).isPresent()
            || ofSerDe.find(DocumentProperties.PATH).isPresent())) {
      throw all.invalid(
          "Hive checks no access rule for the SERDEPROPERTIES of CREATE TABLE … LIKE. List the"
              + " columns instead.");
    }
  }
}
