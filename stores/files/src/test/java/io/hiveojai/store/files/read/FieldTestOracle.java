package io.hiveojai.store.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ojai.Value.Type;

/** Says which documents a store must return for a {@link FieldTest}, by looking at each whole. */
final class FieldTestOracle {
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  private FieldTestOracle() {}

  static boolean mustPass(FieldTest test, Map<String, Object> document) {
    Object value = document;
    for (String key : test.path()) {
      if (!(value instanceof Map<?, ?> map)) {
        return value != null || test.comparison() == Comparison.IS_NULL;
      }
      List<Object> alike = new ArrayList<>();
      map.forEach(
          (name, member) -> {
            if (key.equalsIgnoreCase((String) name)) {
              alike.add(member);
            }
          });
      if (alike.size() > 1) {
        return true;
      }
      value = alike.isEmpty() ? null : alike.get(0);
    }
    if (value == null) {
      return test.comparison() == Comparison.IS_NULL;
    }
    Object constant = constantOf(value, test.shape());
    return constant == null || holds(test, constant);
  }

  /** The value as a test of the shape spells it, or null if only a conversion could tell. */
  static Object constantOf(Object value, Shape shape) {
    if (value instanceof Byte
        || value instanceof Short
        || value instanceof Integer
        || value instanceof Long) {
      return ofInteger(((Number) value).longValue(), shape);
    }
    Object converted = convertedExactly(value, shape);
    if (converted != null) {
      return converted;
    }
    return switch (shape.type()) {
      case STRING -> value instanceof String text ? text.getBytes(UTF_8) : null;
      case BINARY -> value instanceof ByteBuffer bytes ? bytes.array() : null;
      case BOOLEAN -> value instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : null;
      case DATE -> value instanceof LocalDate day ? (Object) day.toEpochDay() : null;
      case TIMESTAMP ->
          value instanceof Instant time
              ? (Object) Instant.EPOCH.until(time, ChronoUnit.NANOS)
              : null;
      case DOUBLE -> value instanceof Double real && !real.isNaN() ? real : ofText(value, shape);
      default -> ofText(value, shape);
    };
  }

  /** A double, a decimal or a time as a column of another type reads it, if that loses nothing. */
  private static Object convertedExactly(Object value, Shape shape) {
    if (value instanceof LocalDate day && shape.type() == Type.TIMESTAMP) {
      return day.toEpochDay() * NANOS_PER_DAY;
    }
    if (value instanceof Instant time && shape.type() == Type.DATE) {
      long nanos = Instant.EPOCH.until(time, ChronoUnit.NANOS);
      return nanos % NANOS_PER_DAY == 0 ? (Object) (nanos / NANOS_PER_DAY) : null;
    }
    BigDecimal number =
        value instanceof Double real && Double.isFinite(real)
            ? BigDecimal.valueOf(real)
            : value instanceof BigDecimal decimal ? decimal : null;
    if (number == null || !shape.type().isNumeric()) {
      return null;
    }
    if (shape.type() == Type.DOUBLE) {
      return value instanceof Double ? value : (Object) number.doubleValue();
    }
    try {
      long digits = number.movePointRight(shape.scale()).longValueExact();
      if (shape.isInteger()) {
        return ofInteger(digits, shape);
      }
      return Math.abs((double) digits) < Math.pow(10, shape.precision()) ? (Object) digits : null;
    } catch (ArithmeticException fractionOrTooLarge) {
      return null;
    }
  }

  private static Object ofText(Object value, Shape shape) {
    return value instanceof String text && text.matches("0|-?[1-9]\\d{0,17}")
        ? ofInteger(Long.parseLong(text), shape)
        : null;
  }

  /** An integer counts as a value of any shape that holds it exactly. */
  private static Object ofInteger(long value, Shape shape) {
    return switch (shape.type()) {
      case BYTE -> value == (byte) value ? (Object) value : null;
      case INT -> value == (int) value ? (Object) value : null;
      case LONG -> value;
      case DOUBLE ->
          Math.abs((double) value) < 0x1p53 || Math.abs(value) == 1L << 53
              ? (Object) (double) value
              : null;
      case DECIMAL -> convertedExactly(BigDecimal.valueOf(value), shape);
      case STRING -> Long.toString(value).getBytes(UTF_8);
      default -> null;
    };
  }

  private static boolean holds(FieldTest test, Object value) {
    IntStream signs = test.values().stream().mapToInt(constant -> compare(value, constant));
    return switch (test.comparison()) {
      case IS_NULL -> false;
      case NOT_NULL -> true;
      case IN -> signs.anyMatch(sign -> sign == 0);
      case NOT_EQUAL -> signs.anyMatch(sign -> sign != 0);
      case LESS -> signs.anyMatch(sign -> sign < 0);
      case AT_MOST -> signs.anyMatch(sign -> sign <= 0);
      case GREATER -> signs.anyMatch(sign -> sign > 0);
      case AT_LEAST -> signs.anyMatch(sign -> sign >= 0);
    };
  }

  private static int compare(Object value, Object constant) {
    if (value instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) constant);
    }
    return value instanceof Double real
        ? Double.compare(real + 0.0, (Double) constant + 0.0)
        : Long.compare((Long) value, (Long) constant);
  }
}
