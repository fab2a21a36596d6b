package io.hiveojai.driver.query;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.driver.tree.ValueOrder;
import io.hiveojai.driver.tree.ValueTrees;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** The operators that test one value, which is null where the field is absent. */
final class ValuePredicates {
  private ValuePredicates() {}

  static Predicate<@Nullable Object> of(String operator, Object operand) {
    switch (operator) {
      case "$eq":
        return compared(operand, sign -> sign == 0);
      case "$lt":
        return compared(operand, sign -> sign < 0);
      case "$le":
        return compared(operand, sign -> sign <= 0);
      case "$gt":
        return compared(operand, sign -> sign > 0);
      case "$ge":
        return compared(operand, sign -> sign >= 0);
      case "$between":
        List<Object> bounds = QuerySyntax.list(operand, operator);
        QuerySyntax.require(bounds.size() == 2, operator, "two bounds");
        return of("$ge", bounds.get(0)).and(of("$le", bounds.get(1)));
      case "$in":
        Set<Object> values = new TreeSet<>(ValueOrder::compare);
        values.addAll(QuerySyntax.list(operand, operator));
        return value -> value != null && values.contains(value);
      case "$typeof":
        Type type = typeNamed(operand);
        return value -> value != null && ValueTrees.typeOf(value) == type;
      case "$matches":
        BoundedRegex regex = BoundedRegex.of(QuerySyntax.text(operand, operator));
        return value -> value instanceof String && regex.isFoundIn((String) value);
      case "$like":
        LikePattern like = LikePattern.of(operand);
        return value -> value instanceof String && like.matches((String) value);
      case "$sizeof":
        Map<String, Object> tests = QuerySyntax.map(operand, operator);
        QuerySyntax.require(tests.size() == 1, operator, "one comparison");
        Map.Entry<String, Object> test = tests.entrySet().iterator().next();
        Predicate<@Nullable Object> bySize = of(FieldNames.fold(test.getKey()), test.getValue());
        return value -> sizeOf(value) >= 0 && bySize.test(sizeOf(value));
      case "$ne":
        return of("$eq", operand).negate();
      case "$notin":
      case "$nottypeof":
        return of(operator.replace("not", ""), operand).negate();
      case "$notlike":
      case "$notmatches":
        return of(operator.replace("not", ""), operand)
            .negate()
            .and(value -> value instanceof String);
      default:
        throw new IllegalArgumentException(
            "Cannot use the query: " + Excerpt.quoted(operator) + " is no operator.");
    }
  }

  private static Predicate<@Nullable Object> compared(Object operand, IntPredicate bySign) {
    return value ->
        ValueOrder.areOfOneKind(value, operand) && bySign.test(ValueOrder.compare(value, operand));
  }

  private static Type typeNamed(Object operand) {
    for (Type type : Type.values()) {
      if (type.name().equalsIgnoreCase(operand.toString())
          || ValueOrder.compare(operand, type.getCode()) == 0) {
        return type;
      }
    }
    throw new IllegalArgumentException("Cannot use the query: " + operand + " is no OJAI type.");
  }

  private static int sizeOf(@Nullable Object value) {
    if (value instanceof String) {
      return ((String) value).codePointCount(0, ((String) value).length());
    } else if (value instanceof ByteBuffer) {
      return ((ByteBuffer) value).remaining();
    } else if (value instanceof Map) {
      return ValueTrees.map(value).size();
    }
    return value instanceof List ? ValueTrees.list(value).size() : -1;
  }
}
