package io.hiveojai.driver.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ojai.Value.Type;

/** Finds the part of a valid condition that a store can use to skip documents. */
final class OjaiPushDown {
  private static final Map<String, Comparison> COMPARISONS = new HashMap<>();

  static {
    COMPARISONS.put("$eq", Comparison.IN);
    COMPARISONS.put("$lt", Comparison.LESS);
    COMPARISONS.put("$le", Comparison.AT_MOST);
    COMPARISONS.put("$gt", Comparison.GREATER);
    COMPARISONS.put("$ge", Comparison.AT_LEAST);
  }

  private OjaiPushDown() {}

  static Condition of(Object condition) {
    List<Condition> all = new ArrayList<>();
    ValueTrees.map(condition)
        .forEach(
            (spelled, argument) -> {
              String operator = FieldNames.fold(spelled);
              if (argument instanceof List && !ValueTrees.list(argument).isEmpty()) {
                List<Condition> parts =
                    ValueTrees.list(argument).stream()
                        .map(OjaiPushDown::of)
                        .collect(Collectors.toList());
                all.add(operator.equals("$or") ? Condition.anyOf(parts) : Condition.allOf(parts));
              } else if (argument instanceof Map) {
                ValueTrees.map(argument)
                    .forEach((path, operand) -> all.add(of(operator, path, operand)));
              }
            });
    return Condition.allOf(all);
  }

  private static Condition of(String operator, String path, Object operand) {
    if (!PathSteps.of(path).stream().allMatch(String.class::isInstance)) {
      return Condition.ALWAYS;
    }
    switch (operator) {
      case "$in":
        return test(path, Comparison.IN, ValueTrees.list(operand));
      case "$between":
        List<Object> bounds = ValueTrees.list(operand);
        return Condition.allOf(
            Arrays.asList(of("$ge", path, bounds.get(0)), of("$le", path, bounds.get(1))));
      case "$like":
        String prefix = LikePattern.of(operand).prefix();
        return prefix.isEmpty()
            ? Condition.ALWAYS
            : Condition.startingWith(keysOf(path), prefix.getBytes(UTF_8));
      default:
        Comparison comparison = COMPARISONS.get(operator);
        return comparison == null
            ? Condition.ALWAYS
            : test(path, comparison, Collections.singletonList(operand));
    }
  }

  /** Makes one test for the operands of each shape, of which a document must pass any. */
  private static Condition test(String path, Comparison comparison, List<Object> operands) {
    List<String> keys = keysOf(path);
    boolean isId = keys.equals(Collections.singletonList(FieldNames.ID));
    Map<Shape, List<Object>> byShape = new LinkedHashMap<>();
    List<Condition> any = new ArrayList<>();
    for (Object operand : operands) {
      PushedValue pushed = PushedValue.of(operand);
      if (pushed == null || (isId && !(pushed.value instanceof byte[]))) {
        return Condition.ALWAYS;
      }
      Type type = pushed.shape.type();
      if (comparison != Comparison.IN && (type == Type.TIMESTAMP || type == Type.DECIMAL)) {
        // A stored value can have more digits than the test, and might be rounded across the bound.
        return Condition.ALWAYS;
      }
      if (type == Type.TIMESTAMP) {
        any.add(withinMillisecond(keys, (Long) pushed.value));
      } else {
        byShape.computeIfAbsent(pushed.shape, shape -> new ArrayList<>()).add(pushed.value);
      }
    }
    byShape.forEach(
        (shape, values) -> any.add(Condition.of(new FieldTest(keys, shape, comparison, values))));
    return any.isEmpty() ? Condition.ALWAYS : Condition.anyOf(any);
  }

  /** The driver compares times by their milliseconds, and a store by their nanoseconds. */
  private static Condition withinMillisecond(List<String> keys, long first) {
    Shape time = Shape.of(Type.TIMESTAMP);
    long last = first + TimeUnit.MILLISECONDS.toNanos(1) - 1;
    return Condition.allOf(
        Arrays.asList(
            Condition.of(
                new FieldTest(keys, time, Comparison.AT_LEAST, Collections.singletonList(first))),
            Condition.of(
                new FieldTest(keys, time, Comparison.AT_MOST, Collections.singletonList(last)))));
  }

  private static List<String> keysOf(String path) {
    return PathSteps.of(path).stream().map(String.class::cast).collect(Collectors.toList());
  }
}
