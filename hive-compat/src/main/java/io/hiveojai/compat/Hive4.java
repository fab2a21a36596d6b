package io.hiveojai.compat;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler.AcidSupportType;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.AlterTableExecuteSpec;
import org.apache.hadoop.hive.ql.parse.AlterTableExecuteSpec.RollbackSpec;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject.HivePrivObjectActionType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject.HivePrivilegeObjectType;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The calls into classes and methods that Hive 3 lacks. Only hooks and checks that are specific to
 * Hive 4 call this class, so Hive 3 never loads it.
 */
public final class Hive4 {
  private Hive4() {}

  /**
   * Answers {@code HiveStorageHandler.supportsAcidOperations}. Hive calls that first for the target
   * of an UPDATE, a DELETE or a MERGE, which makes it the place to change that statement's
   * settings.
   */
  public static AcidSupportType acidSupport() {
    HiveErrors.runUnchecked(() -> OptimizerSettings.adaptToChange(CurrentQuery.settings()));
    return AcidSupportType.WITHOUT_TRANSACTIONS;
  }

  /**
   * Whether Hive is calling {@code acidSortColumns} to write a SORT BY, which costs a shuffle. It
   * makes the same call for the keys of a MERGE's check, and only the caller tells the two apart.
   * If a later Hive renames that caller, its MERGE merely sorts again.
   */
  public static boolean isWritingSortBy() {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .anyMatch(call -> call.getMethodName().equals("appendSortKeys"));
  }

  public static boolean isOverwrite(Context.Operation operation) {
    return operation == Context.Operation.IOW;
  }

  /** The text of a scan's FOR SYSTEM_VERSION and FOR SYSTEM_TIME. Each may be null. */
  static List<@Nullable String> asOfClauses(TableScanDesc scan) {
    return Arrays.asList(scan.getAsOfVersion(), scan.getAsOfTimestamp());
  }

  /**
   * In Hive 3 this method has another return type, as has the one that {@link #columnsOf} calls.
   */
  static List<ExprNodeDesc> keysOf(ReduceSinkOperator shuffle) {
    return shuffle.getConf().getKeyCols();
  }

  static List<ColumnInfo> columnsOf(Operator<?> operator) {
    return operator.getSchema().getSignature();
  }

  /** The time or the version that ALTER TABLE … EXECUTE ROLLBACK names. */
  public static <T> T rollbackTarget(
      AlterTableExecuteSpec<?> order, LongFunction<T> ofMillis, Function<String, T> ofVersion) {
    if (!(order.getOperationParams() instanceof RollbackSpec)) {
      throw new UnsupportedOperationException(
          "Cannot execute " + order.getOperationType() + " on a document table, only ROLLBACK.");
    }
    RollbackSpec rollback = (RollbackSpec) order.getOperationParams();
    return rollback.getRollbackType() == RollbackSpec.RollbackType.TIME
        ? ofMillis.apply(rollback.getParam())
        : ofVersion.apply(rollback.getParam().toString());
  }

  /**
   * Hive shows ALTER TABLE … EXECUTE to its authorizer as a mere read of the table. So this asks
   * the authorizer what Hive would ask it for ALTER TABLE … SET TBLPROPERTIES.
   */
  public static void requireRightToAlter(Table table, Function<Configuration, URI> uriForAuth)
      throws HiveException {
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
      String uri = uriForAuth.apply(settings).toString();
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
