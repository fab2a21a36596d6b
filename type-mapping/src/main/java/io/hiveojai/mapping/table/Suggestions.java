package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;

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

  /** Counts added, dropped and replaced letters, and swaps of two neighbours. */
  private static int editDistance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        edits[i][j] = i == 0 || j == 0 ? i + j : fewestEdits(a, i, b, j, edits);
      }
    }
    return edits[a.length()][b.length()];
  }

  /** The distance of the first i letters of a from the first j of b, given all shorter ones. */
  private static int fewestEdits(String a, int i, String b, int j, int[][] edits) {
    int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
    int fewest = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
    boolean swapped =
        i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1);
    return swapped ? Math.min(fewest, edits[i - 2][j - 2] + 1) : fewest;
  }
}
