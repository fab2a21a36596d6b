package io.hiveojai.benchmarks;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;

/** The kinds of JSON rows that are timed. They use only what every peer can read. */
public enum RowShape {
  FLAT,
  NESTED,
  WIDE,
  TEXT,
  /** Eight columns with timestamps, escapes, and negative and 19-digit numbers. */
  SERVICE,
  /** The same as Python writes them, with spaces, in varying order and with keys missing. */
  SHUFFLED;

  private static final List<String> WORDS =
      List.of("order", "north", "parcel", "delivered", "warehouse", "the", "of", "invoice", "late");
  private static final List<String> SPICE = List.of("café", "\\\"quoted\\\"", "line\\nbreak", "東京");

  record Field(String name, String type, Function<Random, String> value) {}

  List<Field> fields() {
    List<Field> fields = new ArrayList<>(flat());
    switch (this) {
      case FLAT -> {}
      case NESTED -> {
        fields.set(2, new Field("tags", "array<string>", r -> array(r, 4, t -> text(t, 1, 0))));
        fields.set(7, new Field("attrs", "map<string,int>", RowShape::attributes));
        fields.set(
            9, new Field("ship", "struct<city:string,zip:int,geo:array<double>>", RowShape::ship));
        fields.set(
            11,
            new Field(
                "items",
                "array<struct<sku:string,qty:int,price:double>>",
                r -> array(r, 3, RowShape::item)));
      }
      case WIDE -> {
        for (int i = fields.size(); i < 200; i++) {
          Field like = fields.get(i % 12);
          fields.add(new Field(like.name() + "_" + i, like.type(), like.value()));
        }
      }
      case SERVICE, SHUFFLED -> fields = service();
      default -> {
        fields.set(9, new Field("title", "string", r -> text(r, 12, 0)));
        fields.set(11, new Field("body", "string", r -> text(r, 200, 40)));
      }
    }
    return fields;
  }

  /** Takes this shape's fields. */
  String row(List<Field> fields, Random random) {
    List<Field> present = new ArrayList<>(fields);
    String space = this == SHUFFLED ? " " : "";
    if (this == SHUFFLED) {
      Collections.shuffle(present, random);
      present.removeIf(field -> random.nextInt(8) == 0);
    }
    StringJoiner row = new StringJoiner("," + space, "{", "}");
    present.forEach(
        field -> row.add('"' + field.name() + "\":" + space + field.value().apply(random)));
    return row.toString();
  }

  private static List<Field> service() {
    return List.of(
        new Field("trace", "bigint", r -> Long.toString(r.nextLong())),
        new Field("change", "int", r -> Integer.toString(r.nextInt(-5000, 5000))),
        new Field(
            "seen",
            "timestamp",
            r -> time(r).replaceFirst("\"$", "." + r.nextInt(100, 1000) + '"')),
        new Field("message", "string", r -> text(r, 7, 4)),
        new Field(
            "longitude",
            "double",
            r -> Double.toString(r.nextInt(-180_000_000, 180_000_000) / 1e6)),
        new Field("retried", "boolean", r -> Boolean.toString(r.nextBoolean())),
        new Field("host", "string", r -> text(r, 1, 0)),
        new Field("latency", "double", r -> Double.toString(100 * r.nextDouble())));
  }

  private static List<Field> flat() {
    return List.of(
        new Field("id", "string", r -> '"' + Long.toHexString(r.nextLong()) + '"'),
        new Field("qty", "int", r -> Integer.toString(r.nextInt(1000))),
        new Field("customer", "string", r -> text(r, 2, 0)),
        new Field("account", "bigint", r -> Long.toString(r.nextLong(1_000_000_000_000L))),
        new Field("price", "double", RowShape::amount),
        new Field("paid", "boolean", r -> Boolean.toString(r.nextBoolean())),
        new Field("region", "string", r -> text(r, 1, 0)),
        new Field("weight", "double", RowShape::amount),
        new Field("placed", "timestamp", RowShape::time),
        new Field("status", "string", r -> text(r, 1, 0)),
        new Field("store", "int", r -> Integer.toString(r.nextInt(100_000))),
        new Field("note", "string", r -> text(r, 6, 0)));
  }

  /** One in {@code spiceEvery} words has an escape or is not ASCII. */
  private static String text(Random random, int words, int spiceEvery) {
    StringJoiner text = new StringJoiner(" ", "\"", "\"");
    for (int i = 0; i < words; i++) {
      List<String> from = spiceEvery > 0 && random.nextInt(spiceEvery) == 0 ? SPICE : WORDS;
      text.add(from.get(random.nextInt(from.size())));
    }
    return text.toString();
  }

  private static String amount(Random random) {
    return Double.toString(random.nextInt(1_000_000) / 100.0);
  }

  private static String time(Random random) {
    return String.format(
        Locale.ROOT,
        "\"%s %02d:%02d:%02d\"",
        LocalDate.ofEpochDay(19_000 + random.nextInt(1000)),
        4 + random.nextInt(20),
        random.nextInt(60),
        random.nextInt(60));
  }

  private static String array(Random random, int most, Function<Random, String> element) {
    StringJoiner array = new StringJoiner(",", "[", "]");
    for (int left = 1 + random.nextInt(most); left > 0; left--) {
      array.add(element.apply(random));
    }
    return array.toString();
  }

  private static String attributes(Random random) {
    StringJoiner map = new StringJoiner(",", "{", "}");
    for (int i = random.nextInt(3); i < WORDS.size(); i += 1 + random.nextInt(4)) {
      map.add('"' + WORDS.get(i) + "\":" + random.nextInt(100));
    }
    return map.toString();
  }

  private static String ship(Random r) {
    return "{\"city\":%s,\"zip\":%d,\"geo\":[%s,%s]}"
        .formatted(text(r, 1, 0), r.nextInt(99_999), amount(r), amount(r));
  }

  private static String item(Random r) {
    return "{\"sku\":%s,\"qty\":%d,\"price\":%s}".formatted(text(r, 1, 0), r.nextInt(9), amount(r));
  }
}
