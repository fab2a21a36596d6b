package io.hiveojai.driver.query;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.tree.ValueOrder;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.filter.FieldTest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;
import org.ojai.types.ODate;

/** An operand of a condition, in the form in which a {@link FieldTest} takes it. */
final class PushedValue {
  /** From here on, the digits with which a double is spelled can differ from its whole value. */
  private static final double EXACT_IN_A_DOUBLE = 0x1p53;

  private static final long MOST_SECONDS = TimeUnit.NANOSECONDS.toSeconds(Long.MAX_VALUE) - 1;

  final Shape shape;
  final Object value;

  private PushedValue(Shape shape, Object value) {
    this.shape = shape;
    this.value = value;
  }

  private PushedValue(Type type, Object value) {
    this(Shape.of(type), value);
  }

  /** Null if no test can stand for the operand. A time is cut to its millisecond. */
  static @Nullable PushedValue of(Object operand) {
    Type type = ValueTrees.typeOf(operand);
    switch (type) {
      case STRING:
        return new PushedValue(type, ((String) operand).getBytes(UTF_8));
      case BINARY:
        return new PushedValue(type, ValueTrees.bytes(operand));
      case BOOLEAN:
        return new PushedValue(type, (Boolean) operand ? 1L : 0L);
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return new PushedValue(type, ((Number) operand).longValue());
      case FLOAT:
      case DOUBLE:
        return ofFloatingPoint(operand);
      case DECIMAL:
        return ofDecimal((BigDecimal) operand);
      case DATE:
        return new PushedValue(type, (long) ((ODate) operand).toDaysSinceEpoch());
      case TIMESTAMP:
        Instant time = (Instant) operand;
        return Math.abs(time.getEpochSecond()) < MOST_SECONDS
            ? new PushedValue(type, TimeUnit.MILLISECONDS.toNanos(time.toEpochMilli()))
            : null;
      default:
        return null;
    }
  }

  /** The driver takes a float as it is spelled, so 0.1f stands for the double 0.1. */
  private static @Nullable PushedValue ofFloatingPoint(Object operand) {
    double number = Double.parseDouble(operand.toString());
    if (number == 0) {
      // Stores need not agree on whether the doubles 0 and -0 are equal. Both equal this integer.
      return new PushedValue(Type.LONG, 0L);
    }
    return Math.abs(number) < EXACT_IN_A_DOUBLE && ValueOrder.compare(number, operand) == 0
        ? new PushedValue(Type.DOUBLE, number)
        : null;
  }

  private static @Nullable PushedValue ofDecimal(BigDecimal number) {
    int most = DIGITS_IN_A_LONG;
    int scale = Math.max(0, number.scale());
    if (scale > most || (long) number.precision() - number.scale() + scale > most) {
      return null;
    }
    return new PushedValue(
        Shape.decimal(most, scale), number.movePointRight(scale).longValueExact());
  }
}
