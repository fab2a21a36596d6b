package io.hiveojai.driver.mutation;

import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.Null;
import io.hiveojai.driver.tree.Numbers;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.Steps;
import io.hiveojai.driver.tree.Trees;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.store.exceptions.IllegalMutationException;

/** One operation of a mutation, ready to apply. */
public final class Mutation {
  private final MutationOp.Type type;
  private final String path;
  private final List<Object> steps;
  private final Object operand;

  private Mutation(MutationOp operation) {
    type = operation.getType();
    path = operation.getFieldPath().asPathString();
    steps = Steps.of(operation.getFieldPath());
    operand = OjaiValues.toTree(operation.getOpValue());
  }

  /**
   * Compiles any driver's mutation; later changes to it have no effect. The result changes a
   * document's fields in place, and throws {@link IllegalMutationException} if they do not allow
   * it.
   */
  public static Consumer<Map<String, Object>> of(DocumentMutation mutation) {
    List<Mutation> operations = new ArrayList<>();
    mutation.forEach(operation -> operations.add(new Mutation(operation)));
    return fields -> operations.forEach(operation -> operation.apply(fields));
  }

  /** The top-level fields that a mutation reads or changes. */
  public static Set<String> fieldsOf(DocumentMutation mutation) {
    return Streams.stream(mutation)
        .map(operation -> (String) Steps.of(operation.getFieldPath()).get(0))
        .collect(Collectors.toSet());
  }

  private void apply(Map<String, Object> fields) {
    if (steps.get(0).equals(FieldNames.ID)) {
      throw refusal("the id cannot be changed");
    }
    if (steps.contains(Steps.EVERY)) {
      throw refusal("a path with [] names no single value");
    }
    if (type != MutationOp.Type.DELETE) {
      change(fields, 0);
      return;
    }
    Object last = steps.get(steps.size() - 1);
    Object parent = Steps.follow(fields, steps.subList(0, steps.size() - 1));
    if (parent instanceof Map) {
      Trees.map(parent).remove(last);
    } else if (parent != null && Steps.child(parent, last) != null) {
      Trees.list(parent).remove(((Integer) last).intValue());
    }
  }

  /** Returns the new value for the one that the first {@code depth} steps of the path lead to. */
  private Object change(@Nullable Object stored, int depth) {
    if (depth == steps.size()) {
      // A copy, as later operations may change it and the whole mutation may be tried again.
      return combine(stored, OjaiValues.toTree(operand));
    }
    Object step = steps.get(depth);
    Object empty = step instanceof String ? new LinkedHashMap<>() : new ArrayList<>();
    Object parent = stored != null && fits(stored, empty) ? stored : empty;
    Object child = change(Steps.child(parent, step), depth + 1);
    if (step instanceof String) {
      Trees.map(parent).put((String) step, child);
    } else if ((Integer) step < Trees.list(parent).size()) {
      Trees.list(parent).set((Integer) step, child);
    } else if ((Integer) step == Trees.list(parent).size()) {
      Trees.list(parent).add(child);
    } else {
      throw refusal("the array has only " + Trees.list(parent).size() + " elements");
    }
    return parent;
  }

  private Object combine(@Nullable Object stored, Object given) {
    if (type == MutationOp.Type.INCREMENT) {
      try {
        if (stored instanceof Number) {
          return Numbers.add((Number) stored, (Number) given);
        }
        Numbers.requireAddable((Number) given);
      } catch (ArithmeticException e) {
        throw refusal(String.valueOf(e.getMessage()));
      }
    }
    if (stored == null || given == Null.VALUE || !fits(stored, given)) {
      return given;
    }
    if (type == MutationOp.Type.APPEND) {
      return append(stored, given);
    }
    return type == MutationOp.Type.MERGE ? merge(stored, given) : given;
  }

  /** Whether the types agree. A mismatch fails, unless NULL is stored or this is setOrReplace. */
  private boolean fits(Object stored, Object given) {
    boolean same = Trees.typeOf(stored) == Trees.typeOf(given);
    if (!same && stored != Null.VALUE && type != MutationOp.Type.SET_OR_REPLACE) {
      throw refusal(
          "it needs " + Trees.typeOf(given) + " where the document has " + Trees.typeOf(stored));
    }
    return same;
  }

  private static Object append(Object stored, Object given) {
    if (stored instanceof String) {
      return (String) stored + given;
    }
    if (stored instanceof List) {
      Trees.list(stored).addAll(Trees.list(given));
      return stored;
    }
    return ByteBuffer.wrap(Bytes.concat(Trees.bytes(stored), Trees.bytes(given)));
  }

  private static Object merge(Object stored, Object given) {
    if (!(stored instanceof Map && given instanceof Map)) {
      return given;
    }
    Trees.map(given).forEach((key, value) -> Trees.map(stored).merge(key, value, Mutation::merge));
    return stored;
  }

  private IllegalMutationException refusal(String reason) {
    return new IllegalMutationException(
        FieldNames.fold(type.name()) + " of " + path + " fails, as " + reason);
  }
}
