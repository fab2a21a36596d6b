package io.hiveojai.hive.pushdown;

import io.hiveojai.hive.DocumentSerDe;
import io.hiveojai.mapping.table.DefinitionException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.HiveStoragePredicateHandler.DecomposedPredicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Tells Hive which part of a condition the store gets, which EXPLAIN shows as the filterExpr. */
public final class ScanPushDown {
  private ScanPushDown() {}

  /** Hive keeps the whole condition: with several aliases it may not push any. */
  public static DecomposedPredicate decompose(DocumentSerDe table, ExprNodeDesc condition) {
    DecomposedPredicate split = new DecomposedPredicate();
    split.residualPredicate = (ExprNodeGenericFuncDesc) condition;
    try {
      ExprNodeTranslator conditions = new ExprNodeTranslator(table.spec());
      List<ExprNodeDesc> pushed = new ArrayList<>(ExprNodeDescUtils.split(condition));
      pushed.removeIf(part -> conditions.of(part).isAlways());
      split.pushedPredicate = pushed.isEmpty() ? null : allOf(pushed);
      return split;
    } catch (DefinitionException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static ExprNodeGenericFuncDesc allOf(List<ExprNodeDesc> parts) {
    // Hive changes the conditions that it keeps in place.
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
