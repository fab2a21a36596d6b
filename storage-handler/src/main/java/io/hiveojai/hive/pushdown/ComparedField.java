package io.hiveojai.hive.pushdown;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.mapping.table.TimeFormats;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * A scalar field in a condition. A comparison is pushed down only if a store would give the same
 * answer as Hive.
 */
final class ComparedField {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** FLOAT, CHAR and VARCHAR are missing, because Hive widens or pads them in more than one way. */
  private static final Pattern TYPES =
      Pattern.compile("string|binary|boolean|(tiny|small|big)?int|double|decimal.*|date|timestamp");

  private final List<String> path;
  private final Shape shape;
  private final String type;
  private final TimeFormats times;

  private ComparedField(List<String> path, Shape shape, String type, TimeFormats times) {
    this.path = path;
    this.shape = shape;
    this.type = type;
    this.times = times;
  }

  static Optional<ComparedField> of(NestedColumn part, String type, TimeFormats times) {
    List<String> members = part.column.shape().follow(part.members);
    if (part.column.keys().isEmpty()
        || members == null
        || members.size() < part.members.size()
        || !TYPES.matcher(type).matches()) {
      return Optional.empty();
    }
    Shape shape = part.column.shape().at(members);
    // An index on MongoDB serves only the letter case that the table gives a member.
    List<String> path = new ArrayList<>(part.column.keys());
    path.addAll(members);
    return shape.hasSmallDigits()
        ? Optional.of(new ComparedField(path, shape, type, times))
        : Optional.empty();
  }

  static @Nullable Object valueOf(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc
        ? ((ExprNodeConstantDesc) expression).getValue()
        : null;
  }

  Condition compare(Comparison comparison, List<ExprNodeDesc> constants) {
    List<Object> values = new ArrayList<>();
    for (ExprNodeDesc constant : constants) {
      Object value = valueOf(constant);
      Object stored = value == null ? null : storedForm(value, constant.getTypeString());
      if (stored == null || (comparison != Comparison.IN && isOrderedTwoWays(value))) {
        return Condition.ALWAYS;
      }
      values.add(stored);
    }
    FieldTest test = new FieldTest(path, shape, comparison, values);
    return Condition.of(times.hasPatterns() ? test : test.withIsoTimes());
  }

  Condition like(ExprNodeDesc pattern) {
    Object text = valueOf(pattern);
    String prefix = text instanceof String ? ((String) text).split("[%_\\\\]", 2)[0] : "";
    if (shape.type() != Type.STRING || prefix.isEmpty() || isOrderedTwoWays(prefix)) {
      return Condition.ALWAYS;
    }
    return Condition.startingWith(path, prefix.getBytes(StandardCharsets.UTF_8));
  }

  /** The constant as {@link FieldTest} takes it, or null if Hive would convert the field. */
  private @Nullable Object storedForm(Object value, String valueType) {
    if (type.endsWith("int") || shape.type() == Type.DECIMAL) {
      return valueType.endsWith("int") || valueType.startsWith("decimal") ? digitsOf(value) : null;
    }
    if (shape.type() == Type.DOUBLE) {
      double number =
          valueType.equals(type) || valueType.equals("int")
              ? ((Number) value).doubleValue()
              : Double.NaN;
      // Whether minus zero equals zero depends on the operator and on vectorization.
      return Double.isNaN(number) || number == 0 ? null : number;
    }
    if (!valueType.equals(type)) {
      return null;
    }
    if (value instanceof Timestamp) {
      long second = ((Timestamp) value).toEpochSecond();
      return Math.abs(second) < Long.MAX_VALUE / NANOS_PER_SECOND
          ? second * NANOS_PER_SECOND + ((Timestamp) value).getNanos()
          : null;
    }
    if (value instanceof Date) {
      return (long) ((Date) value).toEpochDay();
    }
    if (value instanceof Boolean) {
      return (Boolean) value ? 1L : 0L;
    }
    if (value instanceof String) {
      return ((String) value).getBytes(StandardCharsets.UTF_8);
    }
    return value instanceof byte[] ? value : null;
  }

  private @Nullable Long digitsOf(Object number) {
    try {
      return new BigDecimal(number.toString()).movePointRight(shape.scale()).longValueExact();
    } catch (ArithmeticException fractionOrTooLarge) {
      return null;
    }
  }

  /**
   * Hive orders text by its UTF-8 bytes in some places, and by UTF-16 in others. The two agree if
   * all of the constant's characters are below the surrogates.
   */
  private static boolean isOrderedTwoWays(@Nullable Object value) {
    return value instanceof String
        && ((String) value).chars().anyMatch(c -> c >= Character.MIN_SURROGATE);
  }
}
