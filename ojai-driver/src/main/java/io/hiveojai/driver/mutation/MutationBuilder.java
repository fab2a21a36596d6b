package io.hiveojai.driver.mutation;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.fluent.FluentBuilder;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import io.hiveojai.driver.tree.TreeNumbers;
import io.hiveojai.driver.tree.ValueTrees;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Container;
import org.ojai.FieldPath;
import org.ojai.JsonString;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;

/** Collects the operations of a mutation, in the order in which they apply. */
public final class MutationBuilder extends FluentBuilder<DocumentMutation>
    implements Iterable<MutationOp>, Container, JsonString {
  private final List<MutationOp> operations = new ArrayList<>();

  private MutationBuilder() {
    super(DocumentMutation.class);
  }

  public static DocumentMutation newMutation() {
    return new MutationBuilder().newProxy();
  }

  /** False for a mutation that another driver has made. */
  public static boolean hasBuilt(DocumentMutation mutation) {
    return behind(mutation, MutationBuilder.class).isPresent();
  }

  @Override
  protected void call(String name, Object[] args) {
    Object value = args.length > 1 ? args[1] : null;
    switch (name) {
      case "empty":
        operations.clear();
        break;
      case "set":
      case "setNull":
        add(MutationOp.Type.SET, args[0], value);
        break;
      case "setOrReplace":
      case "setOrReplaceNull":
        add(MutationOp.Type.SET_OR_REPLACE, args[0], value);
        break;
      case "append":
        add(
            MutationOp.Type.APPEND,
            args[0],
            args.length == 2
                ? value
                : ByteBuffer.wrap((byte[]) args[1], (int) args[2], (int) args[3]));
        break;
      case "merge":
        add(MutationOp.Type.MERGE, args[0], value);
        break;
      case "increment":
        add(MutationOp.Type.INCREMENT, args[0], value);
        break;
      case "decrement":
        add(MutationOp.Type.INCREMENT, args[0], TreeNumbers.negate((Number) args[1]));
        break;
      case "delete":
        add(MutationOp.Type.DELETE, args[0], null);
        break;
      default:
        throw new UnsupportedOperationException("A mutation does not support " + name + ".");
    }
  }

  /** The path is a String or a FieldPath. */
  private void add(MutationOp.Type type, Object path, @Nullable Object value) {
    MutationOp operation = new MutationOp();
    operation.setType(type);
    operation.setFieldPath(
        path instanceof FieldPath ? (FieldPath) path : FieldPath.parseFrom((String) path));
    operation.setOpValue(OjaiValues.toValue(OjaiValues.toTree(value)));
    operations.add(operation);
  }

  @Override
  public String asJsonString() {
    Map<String, Object> byType = new LinkedHashMap<>();
    for (MutationOp operation : operations) {
      MutationOp.Type type = operation.getType();
      String path = operation.getFieldPath().asPathString();
      String name =
          type == MutationOp.Type.SET_OR_REPLACE ? "$put" : "$" + FieldNames.fold(type.name());
      ValueTrees.list(byType.computeIfAbsent(name, first -> new ArrayList<>()))
          .add(
              type == MutationOp.Type.DELETE
                  ? path
                  : Collections.singletonMap(path, OjaiValues.toTree(operation.getOpValue())));
    }
    return TreeJson.of(byType);
  }

  @Override
  public Iterator<MutationOp> iterator() {
    return Collections.unmodifiableList(operations).iterator();
  }

  @Override
  public int size() {
    return operations.size();
  }

  @Override
  public boolean isEmpty() {
    return operations.isEmpty();
  }
}
