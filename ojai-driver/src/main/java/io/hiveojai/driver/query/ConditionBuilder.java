package io.hiveojai.driver.query;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.fluent.FluentBuilder;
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
import org.ojai.Buildable;
import org.ojai.Container;
import org.ojai.FieldPath;
import org.ojai.JsonString;
import org.ojai.Value;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryCondition.Op;

/** Builds the JSON form of a condition. */
public final class ConditionBuilder extends FluentBuilder<QueryCondition>
    implements Buildable, Container, JsonString {
  private final List<Object> outermost = new ArrayList<>();
  private final Deque<List<Object>> open = new ArrayDeque<>();
  private boolean built;

  private ConditionBuilder() {
    super(QueryCondition.class);
  }

  public static QueryCondition newCondition() {
    return new ConditionBuilder().newProxy();
  }

  /** The JSON form of any driver's condition. It has no operator if the condition is empty. */
  static Map<String, Object> treeOf(QueryCondition condition) {
    return behind(condition, ConditionBuilder.class)
        .map(own -> ValueTrees.map(OjaiValues.toTree(allOf(own.outermost))))
        .orElseGet(() -> TreeJson.parse(condition.asJsonString()));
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
  protected void call(String name, Object[] args) {
    // Most operators are named after their method, as $notlike is after notLike.
    String operator = "$" + FieldNames.fold(name);
    switch (name) {
      case "and":
      case "or":
        begin(operator, parts -> parts);
        break;
      case "elementAnd":
        begin("$elementAnd", parts -> Collections.singletonMap(textOf(args[0]), parts));
        break;
      case "close":
        close();
        break;
      case "build":
        build();
        break;
      case "condition":
        addAll((QueryCondition) args[0]);
        break;
      case "exists":
      case "notExists":
        add(operator, textOf(args[0]));
        break;
      case "is":
        test(((Op) args[1]).getTagName(), args[0], args[2]);
        break;
      case "equals":
        test("$eq", args[0], args[1]);
        break;
      case "notEquals":
        test("$ne", args[0], args[1]);
        break;
      case "typeOf":
      case "notTypeOf":
        test(operator, args[0], FieldNames.fold(((Value.Type) args[1]).name()));
        break;
      case "like":
      case "notLike":
        Object escape = args.length > 2 ? args[2] : null;
        test(
            operator,
            args[0],
            escape == null ? args[1] : Arrays.asList(args[1], escape.toString()));
        break;
      case "sizeOf":
        test(operator, args[0], Collections.singletonMap(((Op) args[1]).getTagName(), args[2]));
        break;
      case "in":
      case "notIn":
      case "matches":
      case "notMatches":
        test(operator, args[0], args[1]);
        break;
      default:
        throw new UnsupportedOperationException("A condition does not support " + name + ".");
    }
  }

  private void test(String operator, Object path, @Nullable Object operand) {
    add(operator, Collections.singletonMap(textOf(path), OjaiValues.toTree(operand)));
  }

  private void add(String operator, Object argument) {
    Map<String, Object> condition = Collections.singletonMap(operator, argument);
    // Compile it now, so that a bad path or pattern fails the call that gave it.
    ConditionCompiler.compile(condition);
    block().add(condition);
  }

  private void begin(String operator, UnaryOperator<Object> argument) {
    List<Object> parts = new ArrayList<>();
    add(operator, argument.apply(parts));
    open.push(parts);
  }

  private List<Object> block() {
    if (built) {
      throw new IllegalStateException("Cannot change a condition that has been built.");
    }
    return open.isEmpty() ? outermost : open.element();
  }

  private void addAll(QueryCondition other) {
    Map<String, Object> tree = treeOf(other);
    if (!tree.isEmpty()) {
      block().add(tree);
    }
  }

  private void close() {
    if (open.poll() == null) {
      throw new IllegalStateException("Cannot close a block of conditions: none is open.");
    }
  }

  @Override
  public Buildable build() {
    open.clear();
    built = true;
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
}
