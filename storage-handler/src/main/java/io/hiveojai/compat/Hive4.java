package io.hiveojai.compat;

import io.hiveojai.hive.ddl.AccessControl;
import io.hiveojai.hive.ddl.TableHistory;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.commit.CommitMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler.AcidSupportType;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.AlterTableExecuteSpec;
import org.apache.hadoop.hive.ql.parse.AlterTableExecuteSpec.RollbackSpec;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject.HivePrivObjectActionType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject.HivePrivilegeObjectType;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** The calls into what Hive 3 lacks. Nothing on Hive 3 reaches this class. */
public final class Hive4 {
  private Hive4() {}

  /** This is the first that Hive asks of the target of an UPDATE, a DELETE or a MERGE. */
  public static AcidSupportType acidSupport() {
    try {
      OptimizerSettings.adaptToChange(Hive.get().getConf());
    } catch (HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    return AcidSupportType.WITHOUT_TRANSACTIONS;
  }

  public static CommitMode modeOf(Context.Operation operation) {
    return operation == Context.Operation.IOW ? CommitMode.OVERWRITE : CommitMode.UPSERT;
  }

  /** The text of a scan's FOR SYSTEM_VERSION and FOR SYSTEM_TIME; each may be null. */
  public static List<@Nullable String> asOfClauses(TableScanDesc scan) {
    return Arrays.asList(scan.getAsOfVersion(), scan.getAsOfTimestamp());
  }

  /** ALTER TABLE … EXECUTE. */
  public static void execute(Table table, AlterTableExecuteSpec<?> order, Configuration conf) {
    if (!(order.getOperationParams() instanceof RollbackSpec)) {
      throw new UnsupportedOperationException(
          "Cannot execute " + order.getOperationType() + " on a document table, only ROLLBACK.");
    }
    RollbackSpec rollback = (RollbackSpec) order.getOperationParams();
    AsOf past =
        rollback.getRollbackType() == RollbackSpec.RollbackType.TIME
            ? AsOf.time(rollback.getParam())
            : AsOf.parse(rollback.getParam().toString());
    try {
      requireRightToRestore(table);
      TableHistory.restore(TableProperties.of(table.getMetadata()), past, conf);
    } catch (IOException | DefinitionException | HiveException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /**
   * Hive shows ALTER TABLE … EXECUTE to its authorizer as a read of the table. So this asks the
   * authorizer what Hive asks it for a restore through SET TBLPROPERTIES.
   */
  private static void requireRightToRestore(Table table) throws HiveException {
    SessionState session = SessionState.get();
    HiveConf settings = session.getConf();
    if (!settings.getBoolean("hive.security.authorization.enabled", false)
        || !session.isAuthorizationModeV2()) {
      return;
    }
    HivePrivilegeObject altered =
        privilegeOn(
            table, HivePrivilegeObjectType.TABLE_OR_VIEW, table.getDbName(), table.getTableName());
    List<HivePrivilegeObject> written = new ArrayList<>(Collections.singleton(altered));
    if (settings.getBoolean("hive.security.authorization.tables.on.storagehandlers", true)) {
      String uri = AccessControl.uriOf(table.getTTable(), settings).toString();
      written.add(privilegeOn(table, HivePrivilegeObjectType.STORAGEHANDLER_URI, null, uri));
    }
    HiveAuthzContext.Builder context = new HiveAuthzContext.Builder();
    context.setUserIpAddress(session.getUserIpAddress());
    context.setForwardedAddresses(session.getForwardedAddresses());
    context.setCommandString(settings.getQueryString());
    session
        .getAuthorizerV2()
        .checkPrivileges(
            HiveOperationType.ALTERTABLE_PROPERTIES,
            Collections.singletonList(altered),
            written,
            context.build());
  }

  private static HivePrivilegeObject privilegeOn(
      Table table, HivePrivilegeObjectType type, @Nullable String database, String name) {
    return new HivePrivilegeObject(
        type,
        database,
        name,
        null,
        null,
        HivePrivObjectActionType.OTHER,
        null,
        table.getStorageHandler().getClass().getName(),
        table.getOwner(),
        table.getOwnerType());
  }
}
