package io.hiveojai.document;

import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ojai.Value.Type;

/** Seeded shapes and values that lean towards the edges of each type. */
public final class RandomDocuments {
  private static final List<String> NAMES =
      List.of("a", "A", "b", "c", "näme", "d_1", "x.y", "", "rowkind", "_ojai_overflow", "_KEY_a");
  private static final List<String> TEXTS =
      List.of("", " ", "plain", "😀", "\uFFFF", "é\u0000\n\"\\", "$date", "12", "\t,|\u0001");
  private static final List<Type> SCALARS =
      List.of(Type.values()).stream().filter(t -> t.isScalar() && t != Type.NULL).toList();

  private final Random random;

  public RandomDocuments(long seed) {
    random = new Random(Long.getLong("test.seed", 0) + seed);
  }

  public Map<String, Shape> fields() {
    return members(3, 8, NAMES);
  }

  /** A document that mostly has the shapes, and here and there anything else. */
  public Map<String, Object> document(Map<String, Shape> fields) {
    Map<String, Object> document = new LinkedHashMap<>();
    fields.forEach(
        (name, shape) -> {
          if (random.nextInt(4) > 0) {
            document.put(name, value(shape));
          }
        });
    if (random.nextInt(8) == 0) {
      document.put(pick(NAMES), value(shape(1)));
    }
    return document;
  }

  private Map<String, Shape> members(int depth, int most, List<String> names) {
    Map<String, Shape> members = new LinkedHashMap<>();
    for (int left = 1 + random.nextInt(most); left > 0; left--) {
      members.put(pick(names), shape(depth));
    }
    return members;
  }

  private Shape shape(int depth) {
    return switch (depth == 0 ? 5 : random.nextInt(6)) {
      case 0 -> Shape.arrayOf(shape(depth - 1));
      case 1 -> Shape.mapOf(shape(depth - 1));
      case 2 -> Shape.struct(members(depth - 1, 3, NAMES.subList(0, 7)));
      default -> {
        Type type = pick(SCALARS);
        int precision = 1 + random.nextInt(38);
        yield type == Type.DECIMAL
            ? Shape.decimal(precision, random.nextInt(precision + 1))
            : Shape.of(type);
      }
    };
  }

  private Object value(Shape expected) {
    int stray = random.nextInt(40);
    if (stray == 0) {
      return null;
    }
    Shape shape = stray == 1 ? shape(1) : expected;
    if (shape.isStruct()) {
      return document(shape.members());
    }
    if (shape.type().isScalar()) {
      return scalar(shape);
    }
    List<Object> list = new ArrayList<>();
    Map<String, Object> map = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      Object value = random.nextInt(6) == 0 ? null : value(shape.content());
      list.add(value);
      map.put(pick(TEXTS), value);
    }
    return shape.type() == Type.ARRAY ? list : map;
  }

  private Object scalar(Shape shape) {
    long bits = pick(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong()));
    double real = pick(List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY, random.nextGaussian()));
    return switch (shape.type()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) (bits >> 56);
      case SHORT -> (short) (bits >> 48);
      case INT -> (int) (bits >> 32);
      case LONG -> bits;
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      case DECIMAL -> {
        BigInteger digits = new BigInteger(1 + random.nextInt(4 * shape.precision()), random);
        yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), shape.scale());
      }
      case STRING -> pick(TEXTS) + pick(TEXTS);
      case BINARY -> {
        byte[] bytes = new byte[random.nextInt(12)];
        random.nextBytes(bytes);
        yield ByteBuffer.wrap(bytes);
      }
      case DATE -> LocalDate.ofEpochDay(random.nextInt(-719_162, 2_932_897));
      case TIME -> LocalTime.ofNanoOfDay(random.nextInt(86_400_000) * 1_000_000L);
      case TIMESTAMP ->
          Instant.ofEpochSecond(
              pick(List.of(-1L, 0L, -86_400L, random.nextLong(-62_135_596_800L, 253_402_300_800L))),
              pick(List.of(0, 1, 999_000_000, random.nextInt(1_000_000_000))));
      default -> Duration.ofMillis(bits >> 1);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
