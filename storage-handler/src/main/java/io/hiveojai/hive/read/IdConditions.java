package io.hiveojai.hive.read;

import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdRange;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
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
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ids outside of which a condition cannot be true. Hive still applies the whole
 * condition, so whatever is not understood here lets every id pass.
 */
final class IdConditions {
  private static final byte[] LOWEST = {};

  private final String column;
  private final String type;

  IdConditions(TableSpec table) {
    column = table.idColumn().name();
    type = table.idColumn().type().getTypeName();
  }

  /** The ids that any operator right below a scan can keep. */
  Filter keptBelow(Operator<?> scan) {
    return scan.getChildOperators().isEmpty()
        ? Filter.ALL
        : Filter.anyOf(scan.getChildOperators().stream().map(this::keptBy));
  }

  private Filter keptBy(Operator<?> operator) {
    return operator instanceof FilterOperator
        ? of(((FilterOperator) operator).getConf().getPredicate())
        : Filter.ALL;
  }

  Filter of(ExprNodeDesc condition) {
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return Filter.ALL;
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) condition).getGenericUDF();
    List<ExprNodeDesc> arguments = condition.getChildren();
    if (function instanceof GenericUDFOPAnd) {
      return arguments.stream().map(this::of).reduce(Filter.ALL, Filter::and);
    }
    if (function instanceof GenericUDFOPOr) {
      return Filter.anyOf(arguments.stream().map(this::of));
    }
    if (function instanceof GenericUDFBetween) {
      return isId(arguments.get(1))
          ? between(valueOf(arguments.get(0)), arguments.get(2), arguments.get(3))
          : Filter.ALL;
    }
    if (arguments.size() >= 2 && isId(arguments.get(0))) {
      return compared(function, arguments.subList(1, arguments.size()), false);
    }
    return arguments.size() == 2 && isId(arguments.get(1))
        ? compared(function, arguments.subList(0, 1), true)
        : Filter.ALL;
  }

  /** {@code mirrored} if the id stands on the right. */
  private Filter compared(GenericUDF function, List<ExprNodeDesc> others, boolean mirrored) {
    // By exact class, as Hive derives other comparisons from these.
    Class<?> kind = function.getClass();
    ExprNodeDesc other = others.get(0);
    if (kind == GenericUDFOPEqual.class || kind == GenericUDFIn.class) {
      return among(others);
    }
    if (kind == GenericUDFOPGreaterThan.class || kind == GenericUDFOPEqualOrGreaterThan.class) {
      boolean included = kind == GenericUDFOPEqualOrGreaterThan.class;
      return mirrored ? below(other, included) : above(other, included);
    }
    if (kind == GenericUDFOPLessThan.class || kind == GenericUDFOPEqualOrLessThan.class) {
      boolean included = kind == GenericUDFOPEqualOrLessThan.class;
      return mirrored ? above(other, included) : below(other, included);
    }
    boolean like =
        function instanceof GenericUDFBridge
            && ((GenericUDFBridge) function).getUdfClassName().equals(UDFLike.class.getName());
    return like && !mirrored ? matching(other) : Filter.ALL;
  }

  private Filter between(@Nullable Object negated, ExprNodeDesc low, ExprNodeDesc high) {
    if (Boolean.FALSE.equals(negated)) {
      return above(low, true).and(below(high, true));
    }
    return Boolean.TRUE.equals(negated)
        ? Filter.anyOf(Stream.of(below(low, false), above(high, false)))
        : Filter.ALL;
  }

  private Filter among(List<ExprNodeDesc> values) {
    List<IdRange> ids = new ArrayList<>();
    for (ExprNodeDesc value : values) {
      byte[] id = bytesOf(constant(value));
      ids.add(id == null ? IdRange.ALL : IdRange.only(id));
    }
    return Filter.ofIds(ids);
  }

  private Filter above(ExprNodeDesc value, boolean included) {
    byte[] bound = boundOf(constant(value));
    return bound == null ? Filter.ALL : range(included ? bound : IdRange.successor(bound), null);
  }

  private Filter below(ExprNodeDesc value, boolean included) {
    byte[] bound = boundOf(constant(value));
    return bound == null ? Filter.ALL : range(LOWEST, included ? IdRange.successor(bound) : bound);
  }

  private Filter matching(ExprNodeDesc pattern) {
    Object text = constant(pattern);
    byte[] prefix =
        text instanceof String ? boundOf(((String) text).split("[%_\\\\]", 2)[0]) : null;
    if (prefix == null || prefix.length == 0) {
      return Filter.ALL;
    }
    byte[] until = prefix.clone();
    // No byte of UTF-8 is 0xFF, so this does not overflow.
    until[until.length - 1]++;
    return range(prefix, until);
  }

  private boolean isId(ExprNodeDesc expression) {
    return expression instanceof ExprNodeColumnDesc
        && ((ExprNodeColumnDesc) expression).getColumn().equalsIgnoreCase(column);
  }

  /** With a value of another type, Hive would not compare the id's own bytes. */
  private @Nullable Object constant(ExprNodeDesc expression) {
    return expression.getTypeString().equals(type) ? valueOf(expression) : null;
  }

  private static @Nullable Object valueOf(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc
        ? ((ExprNodeConstantDesc) expression).getValue()
        : null;
  }

  /** Hive orders text as UTF-8 or as UTF-16, which agree against a bound below the surrogates. */
  private static byte @Nullable [] boundOf(@Nullable Object value) {
    boolean ambiguous =
        value instanceof String
            && ((String) value).chars().anyMatch(c -> c >= Character.MIN_SURROGATE);
    return ambiguous ? null : bytesOf(value);
  }

  private static byte @Nullable [] bytesOf(@Nullable Object value) {
    if (value instanceof String) {
      return ((String) value).getBytes(StandardCharsets.UTF_8);
    }
    return value instanceof byte[] ? (byte[]) value : null;
  }

  private static Filter range(byte[] from, byte @Nullable [] until) {
    return Filter.ofIds(Collections.singletonList(new IdRange(from, until)));
  }
}
