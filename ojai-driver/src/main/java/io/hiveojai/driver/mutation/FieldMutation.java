package io.hiveojai.driver.mutation;

import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.NullValue;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.TreeNumbers;
import io.hiveojai.driver.tree.ValueTrees;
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
public final class FieldMutation {
  private final MutationOp.Type type;
  private final String path;
  private final List<Object> steps;
  private final Object operand;

  private FieldMutation(MutationOp operation) {
    type = operation.getType();
    path = operation.getFieldPath().asPathString();
    steps = PathSteps.of(operation.getFieldPath());
    operand = OjaiValues.toTree(operation.getOpValue());
  }

  /**
   * Compiles any driver's mutation; later changes to it have no effect. The result changes a
   * document's fields in place, and throws {@link IllegalMutationException} if they do not allow
   * it.
   */
  public static Consumer<Map<String, Object>> of(DocumentMutation mutation) {
    List<FieldMutation> operations = new ArrayList<>();
    mutation.forEach(operation -> operations.add(new FieldMutation(operation)));
    return fields -> operations.forEach(operation -> operation.apply(fields));
  }

  /** The top-level fields that a mutation reads or changes. */
  public static Set<String> fieldsOf(DocumentMutation mutation) {
    return Streams.stream(mutation)
        .map(operation -> (String) PathSteps.of(operation.getFieldPath()).get(0))
        .collect(Collectors.toSet());
  }

  private void apply(Map<String, Object> fields) {
    if (steps.get(0).equals(FieldNames.ID)) {
      throw refusal("the id cannot be changed");
    }
    if (steps.contains(PathSteps.EVERY)) {
      throw refusal("a path with [] names no single value");
    }
    if (type != MutationOp.Type.DELETE) {
      change(fields, 0);
      return;
    }
    Object last = steps.get(steps.size() - 1);
    Object parent = PathSteps.follow(fields, steps.subList(0, steps.size() - 1));
    if (parent instanceof Map) {
      ValueTrees.map(parent).remove(last);
    } else if (parent != null && PathSteps.child(parent, last) != null) {
      ValueTrees.list(parent).remove(((Integer) last).intValue());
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
    Object child = change(PathSteps.child(parent, step), depth + 1);
    if (step instanceof String) {
      ValueTrees.map(parent).put((String) step, child);
    } else if ((Integer) step < ValueTrees.list(parent).size()) {
      ValueTrees.list(parent).set((Integer) step, child);
    } else if ((Integer) step == ValueTrees.list(parent).size()) {
      ValueTrees.list(parent).add(child);
    } else {
      throw refusal("the array has only " + ValueTrees.list(parent).size() + " elements");
    }
    return parent;
  }

  private Object combine(@Nullable Object stored, Object given) {
    if (type == MutationOp.Type.INCREMENT) {
      try {
        if (stored instanceof Number) {
          return TreeNumbers.add((Number) stored, (Number) given);
        }
        TreeNumbers.requireAddable((Number) given);
      } catch (ArithmeticException e) {
        throw refusal(String.valueOf(e.getMessage()));
      }
    }
    if (stored == null || given == NullValue.VALUE || !fits(stored, given)) {
      return given;
    }
    if (type == MutationOp.Type.APPEND) {
      return append(stored, given);
    }
    return type == MutationOp.Type.MERGE ? merge(stored, given) : given;
  }

  /** Whether the types agree. A mismatch fails, unless NULL is stored or this is setOrReplace. */
  private boolean fits(Object stored, Object given) {
    boolean same = ValueTrees.typeOf(stored) == ValueTrees.typeOf(given);
    if (!same && stored != NullValue.VALUE && type != MutationOp.Type.SET_OR_REPLACE) {
      throw refusal(
          "it needs "
              + ValueTrees.typeOf(given)
              + " where the document has "
              + ValueTrees.typeOf(stored));
    }
    return same;
  }

  private static Object append(Object stored, Object given) {
    if (stored instanceof String) {
      return (String) stored + given;
    }
    if (stored instanceof List) {
      ValueTrees.list(stored).addAll(ValueTrees.list(given));
      return stored;
    }
    return ByteBuffer.wrap(Bytes.concat(ValueTrees.bytes(stored), ValueTrees.bytes(given)));
  }

  private static Object merge(Object stored, Object given) {
    if (!(stored instanceof Map && given instanceof Map)) {
      return given;
    }
    ValueTrees.map(given)
        .forEach((key, value) -> ValueTrees.map(stored).merge(key, value, FieldMutation::merge));
    return stored;
  }

  private IllegalMutationException refusal(String reason) {
    return new IllegalMutationException(
        FieldNames.fold(type.name()) + " of " + path + " fails, as " + reason);
  }
}
