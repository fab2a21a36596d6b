package io.hiveojai.driver.mutation;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The many overloads of {@code set}. They stand apart to keep {@link MutationBuilder} readable. */
abstract class SetOverloads implements DocumentMutation {
  /** The path is a String or a FieldPath. */
  abstract DocumentMutation add(MutationOp.Type type, Object path, @Nullable Object value);

  @Override
  public final DocumentMutation setNull(String path) {
    return add(MutationOp.Type.SET, path, null);
  }

  @Override
  public final DocumentMutation setNull(FieldPath path) {
    return add(MutationOp.Type.SET, path, null);
  }

  @Override
  public final DocumentMutation set(String path, Value value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, Value value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, boolean value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, boolean value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, String value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, String value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, byte value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, byte value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, short value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, short value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, int value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, int value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, long value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, long value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, float value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, float value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, double value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, double value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, BigDecimal value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, BigDecimal value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, ODate value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, ODate value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, OTime value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, OTime value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, OTimestamp value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, OTimestamp value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, OInterval value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, OInterval value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, ByteBuffer value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, ByteBuffer value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, List<? extends Object> value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, List<? extends Object> value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, Map<String, ? extends Object> value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, Map<String, ? extends Object> value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(String path, Document value) {
    return add(MutationOp.Type.SET, path, value);
  }

  @Override
  public final DocumentMutation set(FieldPath path, Document value) {
    return add(MutationOp.Type.SET, path, value);
  }
}
