package io.hiveojai.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded JSON documents with nulls, missing and rare keys, mixed types and keys in any order. */
final class MessyDocuments {
  /**
   * Columns that most of the documents' values fit. Each struct has two members, because a job's
   * result would show one with a single NULL member as NULL.
   */
  static final String COLUMNS =
      "id STRING, n INT, amount DOUBLE, word VARCHAR(3), seen TIMESTAMP, price DECIMAL(6,2),"
          + " home STRUCT<city:STRING,zip:BIGINT,geo:STRUCT<lat:DOUBLE,lon:DOUBLE>,level:TINYINT>,"
          + " labels MAP<STRING,STRING>, counts MAP<STRING,INT>, items ARRAY<STRUCT<k:INT,v:INT>>,"
          + " anything STRING, rare STRING";

  private static final String[] STRAYS = {
    "null",
    "null",
    "null",
    "true",
    "7",
    "2.5",
    "\"7\"",
    "\"x\"",
    "\"\"",
    "[1,\"a\"]",
    "{\"k\":1}",
    "3000000000",
    "{\"$numberInt\":7}",
    "{\"$decimal\":\"7.00\"}"
  };

  private final Random random;

  MessyDocuments(long seed) {
    random = new Random(seed);
  }

  /** The text of a document without its id. */
  String next() {
    return object(
        field("n", () -> random.nextInt(3000)),
        field("amount", () -> random.nextBoolean() ? "3" : random.nextInt(900) / 8.0),
        field(pick("word", "word", "word", "Word"), () -> pick("\"é😀\"", "\"a \"", "\"long\"")),
        field("seen", () -> "\"2024-02-2" + random.nextInt(10) + pick("", "T10:00:00.5Z") + "\""),
        field(
            "price", () -> "{\"$decimal\":\"" + pick("1.50", "-0.25", "2.125", "12345.00") + "\"}"),
        field("home", this::home),
        field("labels", () -> object(field("env", () -> "\"prod\""), field("tier", () -> 1))),
        field("counts", () -> object(field("u" + random.nextInt(2000), () -> random.nextInt(9)))),
        field("items", () -> "[" + object(field("k", () -> 1)) + "," + pick(STRAYS) + "]"),
        field("anything", this::home),
        random.nextInt(3000) == 0 ? "\"rare\":\"here\"" : "",
        random.nextInt(50) == 0 ? "\"key" + random.nextInt() + "\":1" : "");
  }

  private String home() {
    return object(
        field("city", () -> "\"c" + random.nextInt(2000) + "\""),
        field("zip", () -> random.nextInt(2000)),
        field("geo", () -> object(field("lat", () -> random.nextInt(90) + 0.5))),
        random.nextInt(3000) == 0 ? "\"level\":" + pick("3", "300") : "");
  }

  /** Empty for a field that is left out. */
  private String field(String name, Supplier<Object> usual) {
    int dice = random.nextInt(400);
    boolean stray = dice == 0 || (dice < 40 && name.length() % 2 == 0);
    return dice >= 340 ? "" : "\"" + name + "\":" + (stray ? pick(STRAYS) : usual.get());
  }

  private String object(String... fields) {
    List<String> present = new ArrayList<>(Arrays.asList(fields));
    present.removeIf(String::isEmpty);
    if (random.nextInt(20) == 0) {
      Collections.shuffle(present, random);
    }
    return "{" + String.join(",", present) + "}";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
