package io.hiveojai.driver.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.FieldSegment;

/**
 * Follows field paths in value trees. A path is a list of steps: String keys and Integer indexes.
 */
public final class PathSteps {
  /** The index of {@code []}, which stands for every element. */
  public static final Integer EVERY = -1;

  private PathSteps() {}

  public static List<Object> of(String path) {
    return of(FieldPath.parseFrom(path));
  }

  public static List<Object> of(FieldPath path) {
    List<Object> steps = new ArrayList<>();
    for (FieldSegment step : path) {
      steps.add(
          step.isNamed()
              ? step.getNameSegment().getName()
              : (Object) step.getIndexSegment().getIndex());
    }
    return steps;
  }

  /** What one key or index leads to, if anything. */
  public static @Nullable Object child(@Nullable Object tree, Object step) {
    if (step instanceof String) {
      return tree instanceof Map ? ValueTrees.map(tree).get(step) : null;
    }
    int index = (Integer) step;
    return tree instanceof List && index >= 0 && index < ValueTrees.list(tree).size()
        ? ValueTrees.list(tree).get(index)
        : null;
  }

  public static @Nullable Object follow(Object tree, List<Object> steps) {
    Object value = tree;
    for (Object step : steps) {
      value = child(value, step);
    }
    return value;
  }

  /** Whether any value at the path passes the test. An absent value is tested as null. */
  public static boolean anyMatch(
      @Nullable Object tree, List<Object> steps, Predicate<@Nullable Object> test) {
    if (steps.isEmpty()) {
      return test.test(tree);
    }
    List<Object> rest = steps.subList(1, steps.size());
    if (steps.get(0).equals(EVERY) && tree instanceof List && !ValueTrees.list(tree).isEmpty()) {
      return ValueTrees.list(tree).stream().anyMatch(element -> anyMatch(element, rest, test));
    }
    return anyMatch(child(tree, steps.get(0)), rest, test);
  }
}
