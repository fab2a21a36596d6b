package io.hiveojai.compat;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorUtils;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The condition {@code column IN (the keys of the other side)}, which Hive puts above a join on Tez
 * and pushes down to a scan. Hive 4 can fill in the keys at run time: the other side's tasks send
 * them to Tez's application master, which adds them to the scan's condition before it plans splits.
 */
public final class JoinFilter {
  private static final Logger LOG = LoggerFactory.getLogger(JoinFilter.class);

  /** The property of a scan that gets the keys. Its value is different for each scan. */
  private static final String PRUNED = "hiveojai.pruned.scan";

  private final ExprNodeGenericFuncDesc condition;
  private final ExprNodeDynamicListDesc keys;
  private final TableScanOperator scan;

  private JoinFilter(
      ExprNodeGenericFuncDesc condition, ExprNodeDynamicListDesc keys, TableScanOperator scan) {
    this.condition = condition;
    this.keys = keys;
    this.scan = scan;
  }

  /**
   * Empty unless the join compares the column itself for equality, and no row that fails the
   * condition is needed elsewhere.
   *
   * @param column the name of a STRING or BINARY column
   */
  public static Optional<JoinFilter> on(String column, ExprNodeDesc condition) {
    if (!isJoinFilter(condition)) {
      return Optional.empty();
    }
    ExprNodeDesc compared = condition.getChildren().get(0);
    ExprNodeDynamicListDesc keys = (ExprNodeDynamicListDesc) condition.getChildren().get(1);
    List<Operator<?>> joins = keys.getSource().getChildOperators();
    if (!(compared instanceof ExprNodeColumnDesc)
        || !((ExprNodeColumnDesc) compared).getColumn().equals(column)
        || joins.size() != 1
        || !(joins.get(0) instanceof JoinOperator)
        || !keyOf(keys).getTypeInfo().equals(compared.getTypeInfo())
        || !ExprNodeDescUtils.isDeterministic(keyOf(keys))) {
      return Optional.empty();
    }
    return scanAbove(joins.get(0), condition)
        .map(scan -> new JoinFilter((ExprNodeGenericFuncDesc) condition, keys, scan));
  }

  private static boolean isJoinFilter(ExprNodeDesc condition) {
    return condition instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) condition).getGenericUDF() instanceof GenericUDFIn
        && condition.getChildren().get(1) instanceof ExprNodeDynamicListDesc;
  }

  public TableScanOperator scan() {
    return scan;
  }

  /** The operator whose rows have the keys. */
  public Operator<?> otherSide() {
    return keys.getSource();
  }

  /** Whether the join keeps the other side's rows that match nothing, so cannot broadcast them. */
  public boolean keepsOtherSide() {
    JoinDesc join = ((JoinOperator) otherSide().getChildOperators().get(0)).getConf();
    return Arrays.stream(join.getConds())
        .anyMatch(
            part ->
                part.getType() != JoinDesc.INNER_JOIN && part.getType() != JoinDesc.LEFT_SEMI_JOIN);
  }

  /**
   * Makes it safe for Hive to fill in the keys. The list will hold the empty value as well.
   *
   * @return false if this version of Hive does not allow that, in which case nothing has changed
   */
  public boolean prepare() {
    TypeInfo type = keyOf(keys).getTypeInfo();
    ExprNodeDesc empty =
        new ExprNodeConstantDesc(
            type, type.equals(TypeInfoFactory.binaryTypeInfo) ? new byte[0] : "");
    // DynamicPartitionPruner fails on a NULL key. The expression that is sent has no setter.
    try {
      Field sent = ExprNodeDynamicListDesc.class.getDeclaredField("target");
      sent.setAccessible(true);
      List<ExprNodeDesc> choices = new ArrayList<>(Arrays.asList(keyOf(keys).clone(), empty));
      sent.set(keys, new ExprNodeGenericFuncDesc(type, new GenericUDFCoalesce(), choices));
    } catch (ReflectiveOperationException e) {
      LOG.warn("Cannot prune a join on this version of Hive.", e);
      return false;
    }
    // GenericUDFIn asserts that its list is not empty, but the other side may have no rows.
    List<ExprNodeDesc> arguments = new ArrayList<>(condition.getChildren());
    arguments.add(empty.clone());
    condition.setChildren(arguments);
    // SharedWorkOptimizer does not merge scans whose properties differ.
    Map<String, String> properties = new HashMap<>();
    Optional.ofNullable(scan.getConf().getOpProps()).ifPresent(properties::putAll);
    properties.put(PRUNED, scan.getOperatorId());
    scan.getConf().setOpProps(properties);
    return true;
  }

  private static ExprNodeDesc keyOf(ExprNodeDynamicListDesc keys) {
    return Hive4.keysOf((ReduceSinkOperator) keys.getSource()).get(keys.getKeyIndex());
  }

  /**
   * The scan that gives all of its rows to a filter with the condition. Hive would also prune the
   * scan of a multi-insert for the join of one branch, although the other branches need its rows.
   */
  @SuppressWarnings("ReferenceEquality")
  private static Optional<TableScanOperator> scanAbove(Operator<?> join, ExprNodeDesc condition) {
    return OperatorUtils.findOperatorsUpstream(join, FilterOperator.class).stream()
        .filter(
            filter ->
                ExprNodeDescUtils.split(filter.getConf().getPredicate()).stream()
                    .anyMatch(part -> part == condition))
        .map(filter -> filter.getParentOperators().get(0))
        .filter(parent -> parent instanceof TableScanOperator && parent.getNumChild() == 1)
        .map(TableScanOperator.class::cast)
        .findAny();
  }
}
