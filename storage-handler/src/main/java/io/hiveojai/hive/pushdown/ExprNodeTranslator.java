package io.hiveojai.hive.pushdown;

import io.hiveojai.compat.ScanPlan;
import io.hiveojai.compat.UsedColumns;
import io.hiveojai.document.FieldNames;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;

/**
 * Translates Hive's conditions into a store's. Hive still applies the whole condition, so whatever
 * is not understood here lets every document pass.
 */
final class ExprNodeTranslator {
  /** Looked up by exact class, because Hive derives other comparisons from these. */
  private static final Map<Class<?>, Comparison> COMPARISONS = new HashMap<>();

  static {
    COMPARISONS.put(GenericUDFOPEqual.class, Comparison.IN);
    COMPARISONS.put(GenericUDFIn.class, Comparison.IN);
    COMPARISONS.put(GenericUDFOPNotEqual.class, Comparison.NOT_EQUAL);
    COMPARISONS.put(GenericUDFOPLessThan.class, Comparison.LESS);
    COMPARISONS.put(GenericUDFOPEqualOrLessThan.class, Comparison.AT_MOST);
    COMPARISONS.put(GenericUDFOPGreaterThan.class, Comparison.GREATER);
    COMPARISONS.put(GenericUDFOPEqualOrGreaterThan.class, Comparison.AT_LEAST);
    COMPARISONS.put(GenericUDFOPNull.class, Comparison.IS_NULL);
    COMPARISONS.put(GenericUDFOPNotNull.class, Comparison.NOT_NULL);
  }

  private final TableSpec table;

  ExprNodeTranslator(TableSpec table) {
    this.table = table;
  }

  /** The rows that any operator right below a scan can keep. */
  Condition keptBelow(TableScanOperator scan) {
    List<Condition> kept =
        ScanPlan.filtersBelow(scan).stream().map(this::of).collect(Collectors.toList());
    return kept.isEmpty() ? Condition.ALWAYS : Condition.anyOf(kept);
  }

  Condition of(ExprNodeDesc condition) {
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return isTruth(condition, Boolean.TRUE);
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) condition).getGenericUDF();
    List<ExprNodeDesc> arguments = condition.getChildren();
    if (function instanceof GenericUDFOPAnd || function instanceof GenericUDFOPOr) {
      List<Condition> parts = arguments.stream().map(this::of).collect(Collectors.toList());
      return function instanceof GenericUDFOPAnd ? Condition.allOf(parts) : Condition.anyOf(parts);
    }
    if (function instanceof GenericUDFOPNot) {
      return isTruth(arguments.get(0), Boolean.FALSE);
    }
    if (function instanceof GenericUDFBetween) {
      return between(arguments);
    }
    if (function instanceof GenericUDFBridge
        && ((GenericUDFBridge) function).getUdfClassName().equals(UDFLike.class.getName())) {
      return operand(arguments.get(0))
          .map(text -> text.like(arguments.get(1)))
          .orElse(Condition.ALWAYS);
    }
    Comparison comparison = COMPARISONS.get(function.getClass());
    if (comparison == null) {
      return Condition.ALWAYS;
    }
    return arguments.size() == 2 && arguments.get(0) instanceof ExprNodeConstantDesc
        ? compare(arguments.get(1), mirrored(comparison), arguments.subList(0, 1))
        : compare(arguments.get(0), comparison, arguments.subList(1, arguments.size()));
  }

  private Condition between(List<ExprNodeDesc> arguments) {
    Object negated = ComparedField.valueOf(arguments.get(0));
    ExprNodeDesc field = arguments.get(1);
    List<ExprNodeDesc> low = arguments.subList(2, 3);
    List<ExprNodeDesc> high = arguments.subList(3, 4);
    if (Boolean.FALSE.equals(negated)) {
      return Condition.allOf(
          Arrays.asList(
              compare(field, Comparison.AT_LEAST, low), compare(field, Comparison.AT_MOST, high)));
    }
    return Boolean.TRUE.equals(negated)
        ? Condition.anyOf(
            Arrays.asList(
                compare(field, Comparison.LESS, low), compare(field, Comparison.GREATER, high)))
        : Condition.ALWAYS;
  }

  /** A bare boolean column is a condition too. */
  private Condition isTruth(ExprNodeDesc field, Boolean truth) {
    return compare(
        field, Comparison.IN, Collections.singletonList(new ExprNodeConstantDesc(truth)));
  }

  private Condition compare(
      ExprNodeDesc field, Comparison comparison, List<ExprNodeDesc> constants) {
    return operand(field)
        .map(operand -> operand.compare(comparison, constants))
        .orElse(Condition.ALWAYS);
  }

  private Optional<ComparedField> operand(ExprNodeDesc expression) {
    return UsedColumns.pathOf(expression)
        .flatMap(path -> NestedColumn.of(path, table.mapping()))
        .filter(part -> part.column.index() == table.idIndex() || !convertsId(part))
        .flatMap(
            part ->
                ComparedField.of(
                    part, expression.getTypeString(), table.mapping().dialect().timeFormats()));
  }

  /**
   * Another column can show _id too, converted to its own type. A store compares ids as they are,
   * so a condition on such a column is not pushed down.
   */
  private static boolean convertsId(NestedColumn part) {
    return part.path().equals(Collections.singletonList(FieldNames.ID));
  }

  private static Comparison mirrored(Comparison comparison) {
    switch (comparison) {
      case LESS:
        return Comparison.GREATER;
      case AT_MOST:
        return Comparison.AT_LEAST;
      case GREATER:
        return Comparison.LESS;
      case AT_LEAST:
        return Comparison.AT_MOST;
      default:
        return comparison;
    }
  }
}
