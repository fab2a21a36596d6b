package io.hiveojai.driver.query;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.TreeJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.SortOrder;

/** Builds the JSON form of a query. */
public final class QueryBuilder implements Query {
  final List<Object> selected = new ArrayList<>();
  final List<Object> conditions = new ArrayList<>();

  /** The sort keys, by their paths. */
  final Map<String, SortOrder> order = new LinkedHashMap<>();

  long offset;
  long limit = Long.MAX_VALUE;
  long timeoutMillis = Long.MAX_VALUE;

  private final Map<String, Object> options = new HashMap<>();
  private boolean built;

  /** Returns a query that is not built yet, so clauses can be added. */
  public static QueryBuilder parse(String json) {
    QueryBuilder query = new QueryBuilder();
    TreeJson.parse(json).forEach(query::addClause);
    return query;
  }

  private void addClause(String clause, Object tree) {
    switch (FieldNames.fold(clause)) {
      case SELECT:
        QuerySyntax.several(tree).forEach(path -> select(QuerySyntax.text(path, clause)));
        break;
      case WHERE:
        addCondition(QuerySyntax.map(tree, clause));
        break;
      case ORDERBY:
        for (Object key : QuerySyntax.several(tree)) {
          if (key instanceof String) {
            orderBy((String) key, SortOrder.ASC);
          } else {
            QuerySyntax.map(key, clause)
                .forEach((path, way) -> orderBy(path, QuerySyntax.text(way, clause)));
          }
        }
        break;
      case OFFSET:
        offset(QuerySyntax.count(tree, clause));
        break;
      case LIMIT:
        limit(QuerySyntax.count(tree, clause));
        break;
      default:
        throw new IllegalArgumentException(
            "Cannot use the query: "
                + Excerpt.quoted(clause)
                + " is none of $select, $where, $orderby, $offset and $limit.");
    }
  }

  private Query addCondition(Map<String, Object> condition) {
    ConditionCompiler.compile(condition);
    return change(() -> conditions.add(condition));
  }

  private Query change(Runnable change) {
    if (built) {
      throw new IllegalStateException("Cannot change a query that has been built.");
    }
    change.run();
    return this;
  }

  @Override
  public String asJsonString() {
    Map<String, Object> clauses = new LinkedHashMap<>();
    List<Object> keys = new ArrayList<>();
    order.forEach(
        (path, way) -> keys.add(Collections.singletonMap(path, FieldNames.fold(way.name()))));
    clauses.put(SELECT, selected);
    clauses.put(WHERE, ConditionBuilder.allOf(conditions));
    clauses.put(ORDERBY, keys);
    clauses.put(OFFSET, offset);
    clauses.put(LIMIT, limit);
    clauses.values().removeAll(Arrays.asList(Collections.emptyList(), Collections.emptyMap()));
    clauses.remove(OFFSET, 0L);
    clauses.remove(LIMIT, Long.MAX_VALUE);
    return TreeJson.of(clauses);
  }

  @Override
  public Query orderBy(String path, String way) {
    QuerySyntax.require(
        way.equalsIgnoreCase("asc") || way.equalsIgnoreCase("desc"), ORDERBY, "ASC or DESC");
    return orderBy(path, SortOrder.valueOf(way.toUpperCase(Locale.ROOT)));
  }

  @Override
  public Query orderBy(String path, SortOrder way) {
    List<Object> steps = PathSteps.of(path);
    QuerySyntax.require(
        order.keySet().stream().map(PathSteps::of).noneMatch(steps::equals),
        ORDERBY,
        "each field once");
    QuerySyntax.require(!steps.contains(PathSteps.EVERY), ORDERBY, "no path with []");
    return change(() -> order.put(path, Objects.requireNonNull(way)));
  }

  @Override
  public Query waitForTrackedWrites(String context) {
    TrackedWrites.check(context);
    return change(() -> {});
  }

  @Override
  public Query build() {
    built = true;
    return this;
  }

  @Override
  public @Nullable Object getOption(String name) {
    return options.get(name);
  }

  @Override
  public Query setOption(String name, Object value) {
    return change(() -> options.put(name, value));
  }

  @Override
  public Query setOptions(Document given) {
    return change(() -> options.putAll(given.asMap()));
  }

  @Override
  public Query setTimeout(long millis) {
    return change(() -> timeoutMillis = QuerySyntax.count(millis, "a timeout"));
  }

  @Override
  public Query select(String... paths) {
    Stream.of(paths).forEach(PathSteps::of);
    return change(() -> Collections.addAll(selected, (Object[]) paths));
  }

  @Override
  public Query select(FieldPath... paths) {
    return select(Stream.of(paths).map(ConditionBuilder::textOf).toArray(String[]::new));
  }

  @Override
  public Query where(String json) {
    return addCondition(TreeJson.parse(json));
  }

  @Override
  public Query where(QueryCondition condition) {
    return addCondition(ConditionBuilder.treeOf(condition));
  }

  @Override
  public Query orderBy(String... paths) {
    Stream.of(paths).forEach(path -> orderBy(path, SortOrder.ASC));
    return this;
  }

  @Override
  public Query orderBy(FieldPath... paths) {
    Stream.of(paths).forEach(path -> orderBy(path, SortOrder.ASC));
    return this;
  }

  @Override
  public Query orderBy(FieldPath path, SortOrder way) {
    return orderBy(ConditionBuilder.textOf(path), way);
  }

  @Override
  public Query offset(long count) {
    return change(() -> offset = QuerySyntax.count(count, OFFSET));
  }

  @Override
  public Query limit(long count) {
    return change(() -> limit = QuerySyntax.count(count, LIMIT));
  }

  @Override
  public boolean isBuilt() {
    return built;
  }

  @Override
  public boolean isEmpty() {
    return asJsonString().equals("{}");
  }

  @Override
  public String toString() {
    return asJsonString();
  }
}
