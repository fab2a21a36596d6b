package io.hiveojai.driver.query;

import io.hiveojai.driver.tree.ValueOrder;
import io.hiveojai.driver.tree.ValueTrees;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Checks that a part of a query's JSON has the form that its place calls for. */
final class QuerySyntax {
  private QuerySyntax() {}

  static Map<String, Object> map(Object tree, String place) {
    require(tree instanceof Map, place, "an object");
    return ValueTrees.map(tree);
  }

  static List<Object> list(Object tree, String place) {
    require(tree instanceof List, place, "an array");
    return ValueTrees.list(tree);
  }

  /** Takes a lone value for an array of one. */
  static List<Object> several(Object tree) {
    return tree instanceof List ? ValueTrees.list(tree) : Collections.singletonList(tree);
  }

  static String text(Object tree, String place) {
    require(tree instanceof String, place, "a string");
    return (String) tree;
  }

  static long count(Object tree, String place) {
    require(
        tree instanceof Number
            && (ValueOrder.compare(tree, 0) == 0 || isPositiveLong((Number) tree)),
        place,
        "a whole number that is not negative");
    return ValueOrder.compare(tree, 0) == 0 ? 0 : ((Number) tree).longValue();
  }

  /** The range is tested first, because longValue would compute every digit of 1e99999999. */
  private static boolean isPositiveLong(Number number) {
    return ValueOrder.compare(number, 1) >= 0
        && ValueOrder.compare(number, Long.MAX_VALUE) <= 0
        && ValueOrder.compare(number, number.longValue()) == 0;
  }

  static void require(boolean holds, String place, String form) {
    if (!holds) {
      throw new IllegalArgumentException("Cannot use the query: " + place + " takes " + form + ".");
    }
  }
}
