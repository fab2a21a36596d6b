package io.hiveojai.driver.mutation;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The many overloads of {@code setOrReplace}, which only pass their arguments on. */
abstract class SetOrReplaceOverloads extends SetOverloads {
  @Override
  public final DocumentMutation setOrReplaceNull(String path) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, null);
  }

  @Override
  public final DocumentMutation setOrReplaceNull(FieldPath path) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, null);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, Value value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, Value value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, boolean value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, boolean value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, String value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, String value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, byte value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, byte value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, short value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, short value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, int value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, int value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, long value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, long value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, float value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, float value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, double value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, double value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, BigDecimal value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, BigDecimal value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, ODate value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, ODate value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, OTime value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, OTime value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, OTimestamp value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, OTimestamp value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, OInterval value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, OInterval value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, ByteBuffer value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, ByteBuffer value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, List<? extends Object> value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, List<? extends Object> value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, Map<String, ? extends Object> value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, Map<String, ? extends Object> value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(String path, Document value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }

  @Override
  public final DocumentMutation setOrReplace(FieldPath path, Document value) {
    return add(MutationOp.Type.SET_OR_REPLACE, path, value);
  }
}
