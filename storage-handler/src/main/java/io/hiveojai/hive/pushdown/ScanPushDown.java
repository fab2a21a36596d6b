package io.hiveojai.hive.pushdown;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.UsedColumns;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.Filter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler.DecomposedPredicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;

/** Works out what a store may leave out of a scan. */
public final class ScanPushDown {
  private ScanPushDown() {}

  /**
   * Tells Hive which part of a condition the store gets, which EXPLAIN shows as the filterExpr.
   * Hive must still apply all of it: with several aliases of a table, Hive may push nothing down.
   */
  public static DecomposedPredicate decompose(TableSpec table, ExprNodeDesc condition) {
    DecomposedPredicate split = new DecomposedPredicate();
    split.residualPredicate = (ExprNodeGenericFuncDesc) condition;
    ExprNodeTranslator translator = new ExprNodeTranslator(table);
    List<ExprNodeDesc> pushed = new ArrayList<>(ExprNodeDescUtils.split(condition));
    pushed.removeIf(part -> translator.of(part).isAlways());
    split.pushedPredicate = pushed.isEmpty() ? null : allOf(pushed);
    return split;
  }

  public static Filter filterOf(TableSpec table, ExprNodeDesc condition) {
    return Filter.of(new ExprNodeTranslator(table).of(condition));
  }

  public static Filter filterOf(TableSpec table, TableScanOperator scan) {
    return Filter.of(new ExprNodeTranslator(table).keptBelow(scan));
  }

  /**
   * The condition that Hive puts into a job may belong to just one of the table's aliases, or be
   * left over from another table. So whatever the filters in the plan keep is read as well.
   */
  public static Filter filterOf(TableSpec table, JobConf job) {
    String pushed = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    if (pushed == null) {
      return Filter.ALL;
    }
    ExprNodeTranslator translator = new ExprNodeTranslator(table);
    Condition ofJob = translator.of(SerializationUtilities.deserializeExpression(pushed));
    // A scan that a join prunes is shared with no other, and only the job has the join's keys.
    if (ScanPlan.isPrunedByJoin(table.hiveName(), job)) {
      return Filter.of(ofJob);
    }
    List<Condition> kept = new ArrayList<>();
    kept.add(ofJob);
    ScanPlan.scansOf(table.hiveName(), job).forEach(scan -> kept.add(translator.keptBelow(scan)));
    return Filter.of(Condition.anyOf(kept));
  }

  /** The fields that hold what the job uses of the wanted columns. */
  public static Projection projectionOf(TableSpec table, BitSet wanted, JobConf job) {
    List<List<String>> fields = new ArrayList<>();
    for (List<String> path : UsedColumns.of(table.hiveName(), table.columnNames(), job)) {
      NestedColumn.of(path, table.mapping())
          .filter(part -> wanted.get(part.column.index()))
          .ifPresent(part -> fields.add(part.path()));
    }
    return Projection.of(fields);
  }

  private static ExprNodeGenericFuncDesc allOf(List<ExprNodeDesc> parts) {
    // Hive later modifies the residual condition in place, so the pushed one must be a copy.
    List<ExprNodeDesc> copies =
        parts.stream().map(ExprNodeDesc::clone).collect(Collectors.toList());
    if (copies.size() > 1) {
      return new ExprNodeGenericFuncDesc(
          TypeInfoFactory.booleanTypeInfo, new GenericUDFOPAnd(), copies);
    }
    if (copies.get(0) instanceof ExprNodeGenericFuncDesc) {
      return (ExprNodeGenericFuncDesc) copies.get(0);
    }
    copies.add(new ExprNodeConstantDesc(true));
    return new ExprNodeGenericFuncDesc(
        TypeInfoFactory.booleanTypeInfo, new GenericUDFOPEqual(), copies);
  }
}
