package io.hiveojai.driver.query;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.store.QueryCondition;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The many overloads of {@link QueryCondition} that compare a field with a value. */
abstract class ComparisonOverloads implements QueryCondition {
  /** The path is a String or a FieldPath. */
  abstract QueryCondition test(String operator, Object path, @Nullable Object operand);

  @Override
  public final QueryCondition is(String path, Op op, boolean value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, boolean value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, String value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, String value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, byte value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, byte value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, short value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, short value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, int value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, int value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, long value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, long value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, float value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, float value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, double value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, double value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, BigDecimal value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, BigDecimal value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, ODate value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, ODate value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, OTime value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, OTime value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, OTimestamp value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, OTimestamp value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, OInterval value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, OInterval value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(String path, Op op, ByteBuffer value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition is(FieldPath path, Op op, ByteBuffer value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public final QueryCondition equals(String path, Map<String, ? extends Object> value) {
    return test("$eq", path, value);
  }

  @Override
  public final QueryCondition equals(FieldPath path, Map<String, ? extends Object> value) {
    return test("$eq", path, value);
  }

  @Override
  public final QueryCondition equals(String path, List<? extends Object> value) {
    return test("$eq", path, value);
  }

  @Override
  public final QueryCondition equals(FieldPath path, List<? extends Object> value) {
    return test("$eq", path, value);
  }

  @Override
  public final QueryCondition notEquals(String path, Map<String, ? extends Object> value) {
    return test("$ne", path, value);
  }

  @Override
  public final QueryCondition notEquals(FieldPath path, Map<String, ? extends Object> value) {
    return test("$ne", path, value);
  }

  @Override
  public final QueryCondition notEquals(String path, List<? extends Object> value) {
    return test("$ne", path, value);
  }

  @Override
  public final QueryCondition notEquals(FieldPath path, List<? extends Object> value) {
    return test("$ne", path, value);
  }

  @Override
  public final QueryCondition in(String path, List<? extends Object> values) {
    return test("$in", path, values);
  }

  @Override
  public final QueryCondition in(FieldPath path, List<? extends Object> values) {
    return test("$in", path, values);
  }

  @Override
  public final QueryCondition notIn(String path, List<? extends Object> values) {
    return test("$notin", path, values);
  }

  @Override
  public final QueryCondition notIn(FieldPath path, List<? extends Object> values) {
    return test("$notin", path, values);
  }
}
