package io.hiveojai.driver.mutation;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.TreeJson;
import io.hiveojai.driver.tree.TreeNumbers;
import io.hiveojai.driver.tree.ValueTrees;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;

/** Collects the operations of a mutation, in the order in which they apply. */
public final class MutationBuilder extends SetOrReplaceOverloads {
  private final List<MutationOp> operations = new ArrayList<>();

  @Override
  DocumentMutation add(MutationOp.Type type, Object path, @Nullable Object value) {
    MutationOp operation = new MutationOp();
    operation.setType(type);
    operation.setFieldPath(
        path instanceof FieldPath ? (FieldPath) path : FieldPath.parseFrom((String) path));
    operation.setOpValue(OjaiValues.toValue(OjaiValues.toTree(value)));
    operations.add(operation);
    return this;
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

  @Override
  public DocumentMutation empty() {
    operations.clear();
    return this;
  }

  @Override
  public DocumentMutation append(String path, List<? extends Object> value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(FieldPath path, List<? extends Object> value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, String value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(FieldPath path, String value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, byte[] value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(FieldPath path, byte[] value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, ByteBuffer value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(FieldPath path, ByteBuffer value) {
    return add(MutationOp.Type.APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, byte[] value, int offset, int length) {
    return add(MutationOp.Type.APPEND, path, ByteBuffer.wrap(value, offset, length));
  }

  @Override
  public DocumentMutation append(FieldPath path, byte[] value, int offset, int length) {
    return add(MutationOp.Type.APPEND, path, ByteBuffer.wrap(value, offset, length));
  }

  @Override
  public DocumentMutation merge(String path, Document value) {
    return add(MutationOp.Type.MERGE, path, value);
  }

  @Override
  public DocumentMutation merge(FieldPath path, Document value) {
    return add(MutationOp.Type.MERGE, path, value);
  }

  @Override
  public DocumentMutation merge(String path, Map<String, Object> value) {
    return add(MutationOp.Type.MERGE, path, value);
  }

  @Override
  public DocumentMutation merge(FieldPath path, Map<String, Object> value) {
    return add(MutationOp.Type.MERGE, path, value);
  }

  @Override
  public DocumentMutation increment(String path, byte step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, byte step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, short step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, short step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, int step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, int step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, long step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, long step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, float step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, float step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, double step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, double step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(String path, BigDecimal step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation increment(FieldPath path, BigDecimal step) {
    return add(MutationOp.Type.INCREMENT, path, step);
  }

  @Override
  public DocumentMutation decrement(String path, byte step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, byte step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, short step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, short step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, int step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, int step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, long step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, long step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, float step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, float step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, double step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, double step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(String path, BigDecimal step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation decrement(FieldPath path, BigDecimal step) {
    return add(MutationOp.Type.INCREMENT, path, TreeNumbers.negate(step));
  }

  @Override
  public DocumentMutation delete(String path) {
    return add(MutationOp.Type.DELETE, path, null);
  }

  @Override
  public DocumentMutation delete(FieldPath path) {
    return add(MutationOp.Type.DELETE, path, null);
  }
}
