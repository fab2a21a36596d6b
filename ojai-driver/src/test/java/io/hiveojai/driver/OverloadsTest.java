package io.hiveojai.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.driver.mutation.MutationBuilder;
import io.hiveojai.driver.query.ConditionBuilder;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ojai.Buildable;
import org.ojai.Container;
import org.ojai.FieldPath;
import org.ojai.JsonString;
import org.ojai.Value;
import org.ojai.json.Json;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.store.QueryCondition;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The compiler cannot check that a proxy handles every method, so this calls each. */
class OverloadsTest {
  private static final Map<Class<?>, Object> PRIMITIVES =
      Map.of(
          boolean.class,
          true,
          byte.class,
          (byte) 1,
          short.class,
          (short) 1,
          int.class,
          1,
          long.class,
          1L,
          float.class,
          1f,
          double.class,
          1d);

  @Test
  void everyMutationMethodAddsItsOperator() throws ReflectiveOperationException {
    assertThat(operators(DocumentMutation.class, MutationBuilder::newMutation))
        .containsExactly(
            "append $append",
            "decrement $increment",
            "delete $delete",
            "increment $increment",
            "merge $merge",
            "set $set",
            "setNull $set",
            "setOrReplace $put",
            "setOrReplaceNull $put");
  }

  @Test
  void everyConditionMethodAddsItsOperator() throws ReflectiveOperationException {
    assertThat(operators(QueryCondition.class, ConditionBuilder::newCondition))
        .containsExactly(
            "elementAnd $elementAnd",
            "equals $eq",
            "exists $exists",
            "in $in",
            "is $lt",
            "like $like",
            "matches $matches",
            "notEquals $ne",
            "notExists $notexists",
            "notIn $notin",
            "notLike $notlike",
            "notMatches $notmatches",
            "notTypeOf $nottypeof",
            "sizeOf $sizeof",
            "typeOf $typeof");
  }

  @Test
  void inheritedMethodsReachTheBuilder() {
    DocumentMutation mutation =
        MutationBuilder.newMutation().append("a", new byte[] {1, 2, 3}, 1, 2).decrement("b", 4);
    List<MutationOp> operations = new ArrayList<>();
    mutation.forEach(operations::add);

    assertThat(operations.get(0).getOpValue().getBinary())
        .isEqualTo(ByteBuffer.wrap(new byte[] {2, 3}));
    assertThat(operations.get(1).getOpValue().getInt()).isEqualTo(-4);
    assertThat(mutation.size()).isEqualTo(2);
    assertThat(((Container) mutation).empty()).isSameAs(mutation);
    assertThat(mutation.isEmpty()).isTrue();

    QueryCondition condition = ConditionBuilder.newCondition().like("a", "b!%", '!');
    assertThat(((Buildable) condition).build()).isSameAs(condition);
    assertThat(condition.isBuilt()).isTrue();
    assertThat(condition).hasToString("{\"$like\":{\"a\":[\"b!%\",\"!\"]}}");
  }

  /** Each method that takes a path, with the operator that it adds to an empty builder. */
  private static <T extends JsonString> Set<String> operators(Class<T> api, Supplier<T> builders)
      throws ReflectiveOperationException {
    Set<String> operators = new TreeSet<>();
    for (Method method : api.getDeclaredMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (types.length > 0 && (types[0] == String.class || types[0] == FieldPath.class)) {
        T builder = builders.get();
        assertThat(method.invoke(builder, Stream.of(types).map(OverloadsTest::sample).toArray()))
            .isSameAs(builder);
        operators.add(method.getName() + " " + builder.asJsonString().split("\"", -1)[1]);
      }
    }
    return operators;
  }

  private static Object sample(Class<?> type) {
    return type.isPrimitive()
        ? PRIMITIVES.get(type)
        : Stream.of(
                "a",
                FieldPath.parseFrom("a"),
                '!',
                BigDecimal.ONE,
                new byte[2],
                ByteBuffer.allocate(2),
                List.of(1),
                Map.of("k", 1),
                Json.newDocument().set("k", 1).getValue("k"),
                Json.newDocument().set("k", 1),
                new ODate(1),
                new OTime(1, 2, 3),
                new OTimestamp(1),
                new OInterval(1),
                Value.Type.INT,
                QueryCondition.Op.LESS)
            .filter(type::isInstance)
            .findFirst()
            .orElseThrow();
  }
}
