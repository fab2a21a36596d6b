package io.hiveojai.driver.query;

import com.google.common.collect.Lists;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.ValueOrder;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.filter.Filter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.store.Query;
import org.ojai.store.SortOrder;

/** A compiled query: what to ask of a store, and what is left to do with its documents. */
public final class CompiledQuery {
  private final Set<String> testedFields = new HashSet<>();

  final Filter filter;
  final Projection projection;
  final Predicate<Object> condition;
  final List<List<Object>> selected = new ArrayList<>();
  final long offset;
  final long limit;
  final long timeoutMillis;

  /** Null if the documents are wanted in id order, in which the store returns them. */
  final @Nullable Comparator<Object> order;

  /** Takes any driver's query. */
  public CompiledQuery(Query given) {
    QueryBuilder query =
        given instanceof QueryBuilder
            ? (QueryBuilder) given
            : QueryBuilder.parse(given.asJsonString());
    Map<String, Object> where = ConditionBuilder.allOf(query.conditions);
    condition = ConditionCompiler.compile(where);
    filter = Filter.of(OjaiPushDown.of(where).strict());
    query.selected.forEach(path -> selected.add(PathSteps.of((String) path)));
    if (selected.contains(Collections.singletonList("*"))) {
      selected.clear();
    }
    offset = query.offset;
    limit = query.limit;
    timeoutMillis = query.timeoutMillis;
    order = orderOf(query.order);

    List<List<Object>> used = new ArrayList<>();
    addPaths(where, used);
    used.forEach(steps -> testedFields.add((String) steps.get(0)));
    testedFields.remove(FieldNames.ID);
    used.addAll(selected);
    used.add(Collections.singletonList(FieldNames.ID));
    query.order.keySet().forEach(path -> used.add(PathSteps.of(path)));
    List<List<String>> topLevel =
        Lists.transform(used, steps -> Collections.singletonList((String) steps.get(0)));
    projection = selected.isEmpty() ? Projection.ALL : Projection.of(topLevel);
  }

  /** The top-level fields that the condition reads, other than the id. */
  public Set<String> testedFields() {
    return Collections.unmodifiableSet(testedFields);
  }

  public boolean matches(Map<String, Object> document) {
    return condition.test(document);
  }

  private static @Nullable Comparator<Object> orderOf(Map<String, SortOrder> keys) {
    Comparator<Object> order = null;
    for (Map.Entry<String, SortOrder> key : keys.entrySet()) {
      List<Object> steps = PathSteps.of(key.getKey());
      if (key.getValue() == SortOrder.ASC
          && steps.equals(Collections.singletonList(FieldNames.ID))) {
        break;
      }
      Comparator<Object> ascending =
          (a, b) -> ValueOrder.compare(PathSteps.follow(a, steps), PathSteps.follow(b, steps));
      Comparator<Object> next = key.getValue() == SortOrder.ASC ? ascending : ascending.reversed();
      order = order == null ? next : order.thenComparing(next);
    }
    return order;
  }

  private static void addPaths(Object condition, List<List<Object>> paths) {
    for (Object argument : ValueTrees.map(condition).values()) {
      if (argument instanceof List) {
        ValueTrees.list(argument).forEach(part -> addPaths(part, paths));
      } else if (argument instanceof Map) {
        ValueTrees.map(argument).keySet().forEach(path -> paths.add(PathSteps.of(path)));
      } else {
        paths.add(PathSteps.of((String) argument));
      }
    }
  }
}
