package io.hiveojai.driver.query;

import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.ValueTrees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a query's {@code $select}: copies the parts of a tree that some paths name. */
final class FieldSelector {
  private FieldSelector() {}

  /** Null if the tree has none of them. */
  static @Nullable Object of(Object tree, List<List<Object>> paths) {
    if (paths.stream().anyMatch(List::isEmpty)) {
      return tree;
    }
    if (tree instanceof Map) {
      Map<String, Object> kept = new LinkedHashMap<>();
      ValueTrees.map(tree)
          .forEach((key, value) -> kept.compute(key, (same, none) -> below(key, value, paths)));
      return kept.isEmpty() ? null : kept;
    }
    List<Object> kept = new ArrayList<>();
    for (int i = 0; tree instanceof List && i < ValueTrees.list(tree).size(); i++) {
      Object element = below(i, ValueTrees.list(tree).get(i), paths);
      if (element != null) {
        kept.add(element);
      }
    }
    return kept.isEmpty() ? null : kept;
  }

  private static @Nullable Object below(Object step, Object value, List<List<Object>> paths) {
    List<List<Object>> rests = new ArrayList<>();
    for (List<Object> path : paths) {
      if (path.get(0).equals(step)
          || (step instanceof Integer && path.get(0).equals(PathSteps.EVERY))) {
        rests.add(path.subList(1, path.size()));
      }
    }
    return rests.isEmpty() ? null : of(value, rests);
  }
}
