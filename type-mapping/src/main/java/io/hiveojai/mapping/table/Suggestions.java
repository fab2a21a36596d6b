package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds what a user probably meant to type. */
final class Suggestions {
  private Suggestions() {}

  static String nearest(String typed, Collection<String> valid) {
    String folded = FieldNames.fold(typed);
    return Collections.min(valid, Comparator.comparingInt(word -> editDistance(folded, word)));
  }

  static boolean isSlip(String typed, String valid) {
    return editDistance(typed, valid) <= Math.min(2, valid.length() / 3);
  }

  /** Whether two neighbouring letters have changed places. */
  static boolean isSwap(String typed, String valid) {
    return valid.length() > 2
        && IntStream.range(1, valid.length())
            .mapToObj(
                i ->
                    valid.substring(0, i - 1)
                        + valid.charAt(i)
                        + valid.charAt(i - 1)
                        + valid.substring(i + 1))
            .anyMatch(typed::equals);
  }

  private static int editDistance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
