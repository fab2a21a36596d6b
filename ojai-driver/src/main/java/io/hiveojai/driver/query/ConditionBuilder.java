package io.hiveojai.driver.query;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import io.hiveojai.driver.tree.ValueTrees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.QueryCondition;

/** Builds the JSON form of a condition. */
public final class ConditionBuilder extends ComparisonOverloads {
  private final List<Object> outermost = new ArrayList<>();
  private final Deque<List<Object>> open = new ArrayDeque<>();
  private boolean built;

  /** The JSON form of any driver's condition. It has no operator if the condition is empty. */
  static Map<String, Object> treeOf(QueryCondition condition) {
    if (!(condition instanceof ConditionBuilder)) {
      return TreeJson.parse(condition.asJsonString());
    }
    return ValueTrees.map(OjaiValues.toTree(allOf(((ConditionBuilder) condition).outermost)));
  }

  static Map<String, Object> allOf(List<Object> conditions) {
    if (conditions.size() == 1) {
      return ValueTrees.map(conditions.get(0));
    }
    return conditions.isEmpty()
        ? Collections.emptyMap()
        : Collections.singletonMap("$and", conditions);
  }

  static String textOf(Object path) {
    return path instanceof FieldPath ? ((FieldPath) path).asPathString(true) : (String) path;
  }

  @Override
  QueryCondition test(String operator, Object path, @Nullable Object operand) {
    return add(operator, Collections.singletonMap(textOf(path), OjaiValues.toTree(operand)));
  }

  private QueryCondition add(String operator, Object argument) {
    Map<String, Object> condition = Collections.singletonMap(operator, argument);
    // Compile it now, so that a bad path or pattern fails the call that gave it.
    ConditionCompiler.compile(condition);
    block().add(condition);
    return this;
  }

  private QueryCondition begin(String operator, UnaryOperator<Object> argument) {
    List<Object> parts = new ArrayList<>();
    add(operator, argument.apply(parts));
    open.push(parts);
    return this;
  }

  private List<Object> block() {
    if (built) {
      throw new IllegalStateException("Cannot change a condition that has been built.");
    }
    return open.isEmpty() ? outermost : open.element();
  }

  private static Object pattern(String like, @Nullable Character escape) {
    return escape == null ? like : Arrays.asList(like, escape.toString());
  }

  @Override
  public QueryCondition close() {
    if (open.poll() == null) {
      throw new IllegalStateException("Cannot close a block of conditions: none is open.");
    }
    return this;
  }

  @Override
  public QueryCondition build() {
    open.clear();
    built = true;
    return this;
  }

  @Override
  public QueryCondition condition(QueryCondition other) {
    Map<String, Object> tree = treeOf(other);
    if (!tree.isEmpty()) {
      block().add(tree);
    }
    return this;
  }

  @Override
  public boolean isBuilt() {
    return built;
  }

  @Override
  public boolean isEmpty() {
    return outermost.isEmpty();
  }

  @Override
  public String asJsonString() {
    return TreeJson.of(allOf(outermost));
  }

  @Override
  public String toString() {
    return asJsonString();
  }

  @Override
  public QueryCondition and() {
    return begin("$and", parts -> parts);
  }

  @Override
  public QueryCondition or() {
    return begin("$or", parts -> parts);
  }

  @Override
  public QueryCondition elementAnd(String path) {
    return begin("$elementAnd", parts -> Collections.singletonMap(textOf(path), parts));
  }

  @Override
  public QueryCondition elementAnd(FieldPath path) {
    return begin("$elementAnd", parts -> Collections.singletonMap(textOf(path), parts));
  }

  @Override
  public QueryCondition exists(String path) {
    return add("$exists", textOf(path));
  }

  @Override
  public QueryCondition exists(FieldPath path) {
    return add("$exists", textOf(path));
  }

  @Override
  public QueryCondition notExists(String path) {
    return add("$notexists", textOf(path));
  }

  @Override
  public QueryCondition notExists(FieldPath path) {
    return add("$notexists", textOf(path));
  }

  @Override
  public QueryCondition typeOf(String path, Value.Type type) {
    return test("$typeof", path, FieldNames.fold(type.name()));
  }

  @Override
  public QueryCondition typeOf(FieldPath path, Value.Type type) {
    return test("$typeof", path, FieldNames.fold(type.name()));
  }

  @Override
  public QueryCondition notTypeOf(String path, Value.Type type) {
    return test("$nottypeof", path, FieldNames.fold(type.name()));
  }

  @Override
  public QueryCondition notTypeOf(FieldPath path, Value.Type type) {
    return test("$nottypeof", path, FieldNames.fold(type.name()));
  }

  @Override
  public QueryCondition matches(String path, String regex) {
    return test("$matches", path, regex);
  }

  @Override
  public QueryCondition matches(FieldPath path, String regex) {
    return test("$matches", path, regex);
  }

  @Override
  public QueryCondition notMatches(String path, String regex) {
    return test("$notmatches", path, regex);
  }

  @Override
  public QueryCondition notMatches(FieldPath path, String regex) {
    return test("$notmatches", path, regex);
  }

  @Override
  public QueryCondition like(String path, String like) {
    return test("$like", path, like);
  }

  @Override
  public QueryCondition like(FieldPath path, String like) {
    return test("$like", path, like);
  }

  @Override
  public QueryCondition notLike(String path, String like) {
    return test("$notlike", path, like);
  }

  @Override
  public QueryCondition notLike(FieldPath path, String like) {
    return test("$notlike", path, like);
  }

  @Override
  public QueryCondition like(String path, String like, Character escape) {
    return test("$like", path, pattern(like, escape));
  }

  @Override
  public QueryCondition like(FieldPath path, String like, Character escape) {
    return test("$like", path, pattern(like, escape));
  }

  @Override
  public QueryCondition notLike(String path, String like, Character escape) {
    return test("$notlike", path, pattern(like, escape));
  }

  @Override
  public QueryCondition notLike(FieldPath path, String like, Character escape) {
    return test("$notlike", path, pattern(like, escape));
  }

  @Override
  public QueryCondition sizeOf(String path, Op op, long size) {
    return test("$sizeof", path, Collections.singletonMap(op.getTagName(), size));
  }

  @Override
  public QueryCondition sizeOf(FieldPath path, Op op, long size) {
    return test("$sizeof", path, Collections.singletonMap(op.getTagName(), size));
  }
}
