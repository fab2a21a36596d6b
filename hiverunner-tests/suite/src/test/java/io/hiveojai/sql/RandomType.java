package io.hiveojai.sql;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A random Hive type, and SQL expressions for random values of it. */
final class RandomType {
  /**
   * As escapes of SQL. MapReduce writes a statement's text to XML, and Hive's Xalan fails if its
   * buffer ends between the two halves of such a character.
   */
  private static final String EMOJI = "\\uD83D\\uDE00";

  /** Hive 4.1's optimizer narrows decimal literals, and then refuses them inside nested types. */
  static final String KEEP_TYPES = "SET hive.cbo.enable=false";

  final String name;

  private final Random random;
  private final Supplier<String> values;

  private RandomType(String name, Random random, Supplier<String> values) {
    this.name = name;
    this.random = random;
    this.values = values;
  }

  static RandomType next(Random random, int depth) {
    switch (depth == 0 ? 3 : random.nextInt(5)) {
      case 0:
        RandomType element = next(random, depth - 1);
        return new RandomType(
            "ARRAY<" + element.name + ">",
            random,
            () -> "array(" + element.values.get() + ", " + element.value() + ")");
      case 1:
        RandomType key = scalar(random);
        RandomType value = next(random, depth - 1);
        return new RandomType(
            "MAP<" + key.name + "," + value.name + ">",
            random,
            () -> "map(" + key.values.get() + ", " + value.value() + ")");
      case 2:
        RandomType a = next(random, depth - 1);
        RandomType b = next(random, depth - 1);
        return new RandomType(
            "STRUCT<a:" + a.name + ",b:" + b.name + ">",
            random,
            () -> "named_struct('a', " + a.value() + ", 'b', " + b.value() + ")");
      default:
        return scalar(random);
    }
  }

  /** May be NULL. The index is one that Hive cannot fold, so that the NULL keeps its type. */
  String value() {
    return random.nextInt(5) == 0 ? "array(" + values.get() + ")[int(rand()) + 1]" : values.get();
  }

  private static RandomType scalar(Random random) {
    List<RandomType> all = new ArrayList<>();
    all.add(cast("BOOLEAN", random, () -> Boolean.toString(random.nextBoolean())));
    all.add(text("TINYINT", random, () -> (byte) random.nextInt()));
    all.add(text("SMALLINT", random, () -> (short) random.nextInt()));
    all.add(text("INT", random, random::nextInt));
    all.add(text("BIGINT", random, random::nextLong));
    all.add(text("FLOAT", random, () -> Float.intBitsToFloat(random.nextInt())));
    all.add(text("DOUBLE", random, () -> Double.longBitsToDouble(random.nextLong())));
    all.add(text("DECIMAL(9,3)", random, () -> random.nextInt(2000) - 1000 + ".250"));
    all.add(
        text("DECIMAL(38,10)", random, () -> random.nextLong() + "." + random.nextInt(1 << 30)));
    all.add(
        text(
            "STRING",
            random,
            () -> pick(random, "", " ", "é" + EMOJI, "a\\\"b\\\\", "null", "$date")));
    all.add(text("VARCHAR(3)", random, () -> pick(random, "", "é" + EMOJI + "x", "a ")));
    all.add(text("CHAR(3)", random, () -> pick(random, "", "é" + EMOJI + "x", " a")));
    all.add(
        cast("BINARY", random, () -> "unhex('" + pick(random, "", "00", "FF0A", "616263") + "')"));
    all.add(text("DATE", random, () -> day(random)));
    all.add(
        text(
            "TIMESTAMP",
            random,
            () ->
                DocumentTest.storable(
                    day(random)
                        + " 02:30:00"
                        + pick(random, "", ".5", ".000000001", ".123456789"))));
    return all.get(random.nextInt(all.size()));
  }

  /** From 1583 on: for earlier days, Hive 3's own literals change calendars. */
  private static LocalDate day(Random random) {
    return LocalDate.ofEpochDay(random.nextInt(280_000) - 140_000);
  }

  private static RandomType text(String type, Random random, Supplier<Object> texts) {
    return cast(type, random, () -> "'" + texts.get() + "'");
  }

  private static RandomType cast(String type, Random random, Supplier<String> expressions) {
    return new RandomType(type, random, () -> "CAST(" + expressions.get() + " AS " + type + ")");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
