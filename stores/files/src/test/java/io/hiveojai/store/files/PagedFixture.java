package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;

import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.ojai.Value.Type;

/**
 * The documents of {@code src/test/format-1-pages}, which the first release wrote. Version 1 is a
 * Parquet file of several pages, whose nested columns break their pages at other rows. Version 2
 * replaces some documents, and version 3 deletes some.
 */
public final class PagedFixture {
  public static final Path STORE = Path.of("src/test/format-1-pages");
  public static final int IDS = 8400;
  public static final int LATEST = 3;

  static final Shape INT = Shape.of(Type.INT);
  static final Shape TEXT = Shape.of(Type.STRING);
  static final Map<String, Shape> FIELDS =
      Map.of(
          "n", INT,
          "price", Shape.decimal(12, 2),
          "text", TEXT,
          "home", Shape.struct(Map.of("street", Shape.struct(Map.of("number", INT)))),
          "counts", Shape.mapOf(Shape.arrayOf(INT)),
          "items", Shape.arrayOf(Shape.struct(Map.of("tags", Shape.arrayOf(TEXT)))));

  private PagedFixture() {}

  public static String id(int number) {
    return "k" + (10_000 + number);
  }

  static boolean isReplaced(int number) {
    return number % 97 == 5;
  }

  static boolean isDeleted(int number) {
    return number % 101 == 5;
  }

  /** The documents of a version, by their numbers. */
  static NavigableMap<Integer, Map<String, Object>> at(long version) {
    NavigableMap<Integer, Map<String, Object>> documents = new TreeMap<>();
    for (int i = 0; i < IDS; i++) {
      if (version < 3 || !isDeleted(i)) {
        documents.put(i, version > 1 && isReplaced(i) ? map("_id", id(i), "n", -1) : first(i));
      }
    }
    return documents;
  }

  private static Map<String, Object> first(int i) {
    // Only the first page has an overflow, so that a condition can skip the others.
    Map<String, Object> document = map("_id", id(i), "n", i == 9 ? "many" : (Object) (i / 100));
    document.put("price", BigDecimal.valueOf(i / 100, 2));
    if (i % 3 > 0) {
      document.put("text", "t" + (100 + i / 100));
    }
    if (i % 4 > 0) {
      Map<String, Object> street = i % 4 == 1 ? map() : map("number", i % 8);
      document.put("home", i % 4 == 2 ? map() : map("street", street));
    }
    if (i % 6 > 1) {
      document.put(
          "counts",
          i % 6 == 2
              ? map()
              : map("a", i % 6 == 3 ? null : List.of(), "b", Arrays.asList(1, null)));
    }
    List<String> tags = Arrays.asList("x".repeat(500), null, "y".repeat(400)).subList(0, i % 4);
    List<Object> items = Arrays.asList(map("tags", tags), null, map(), map("tags", List.of("z")));
    if (i % 6 > 0) {
      document.put("items", items.subList(0, i % 6 - 1));
    }
    return document;
  }
}
