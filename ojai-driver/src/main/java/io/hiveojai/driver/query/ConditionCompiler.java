package io.hiveojai.driver.query;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.PathSteps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compiles the JSON form of a condition. A malformed one is an IllegalArgumentException. */
final class ConditionCompiler {
  /** Inside {@code $elementAnd}, the path of the element itself. */
  private static final String ELEMENT = "$";

  private ConditionCompiler() {}

  static Predicate<Object> compile(Object condition) {
    List<Predicate<Object>> all = new ArrayList<>();
    QuerySyntax.map(condition, "a condition")
        .forEach((operator, argument) -> all.add(compile(FieldNames.fold(operator), argument)));
    return allOf(all);
  }

  private static Predicate<Object> compile(String operator, Object argument) {
    switch (operator) {
      case "$and":
        return allOf(partsOf(operator, argument));
      case "$or":
        List<Predicate<Object>> any = partsOf(operator, argument);
        return tree -> any.stream().anyMatch(part -> part.test(tree));
      case "$exists":
        return at(QuerySyntax.text(argument, operator), Objects::nonNull);
      case "$notexists":
        return compile("$exists", argument).negate();
      default:
        List<Predicate<Object>> all = new ArrayList<>();
        QuerySyntax.map(argument, operator)
            .forEach(
                (path, operand) ->
                    all.add(
                        operator.equals("$elementand")
                            ? inOneElement(path, operand)
                            : at(path, ValuePredicates.of(operator, operand))));
        return allOf(all);
    }
  }

  private static Predicate<Object> inOneElement(String array, Object conditions) {
    Predicate<Object> all = allOf(partsOf("$elementAnd", conditions));
    return at(
        array.endsWith("[]") ? array : array + "[]",
        element -> element != null && all.test(element));
  }

  private static List<Predicate<Object>> partsOf(String operator, Object argument) {
    return QuerySyntax.list(argument, operator).stream()
        .map(ConditionCompiler::compile)
        .collect(Collectors.toList());
  }

  private static Predicate<Object> allOf(List<Predicate<Object>> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : tree -> parts.stream().allMatch(part -> part.test(tree));
  }

  private static Predicate<Object> at(String path, Predicate<@Nullable Object> test) {
    List<Object> steps = path.equals(ELEMENT) ? Collections.emptyList() : PathSteps.of(path);
    return tree -> PathSteps.anyMatch(tree, steps, test);
  }
}
