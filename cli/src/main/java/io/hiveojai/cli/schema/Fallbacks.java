package io.hiveojai.cli.schema;

import io.hiveojai.cli.load.TextColumns;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The places whose declaration is less than exact, reported in a few lines however many they are.
 */
final class Fallbacks {
  static final String STRING = "is declared as STRING";

  /** More places with one cause share a line. */
  private static final int MOST_LINES_FOR_A_CAUSE = 3;

  private record Fallback(String path, String outcome, String cause, String evidence) {}

  private final List<Fallback> all = new ArrayList<>();

  void add(String path, String outcome, String cause) {
    add(path, outcome, cause, "");
  }

  void add(String path, String outcome, String cause, String evidence) {
    all.add(new Fallback(path, outcome, cause, evidence));
  }

  /** Forgets the places below a field that is declared as a whole after all. */
  void forgetWithin(String key) {
    all.removeIf(place -> place.path.startsWith(key + ".") || place.path.startsWith(key + "[]"));
  }

  List<String> report() {
    Map<String, List<Fallback>> byCause =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    place -> place.outcome + ": " + place.cause,
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<String> lines = new ArrayList<>();
    byCause.forEach(
        (verdict, places) -> {
          if (places.size() > MOST_LINES_FOR_A_CAUSE) {
            lines.add(
                String.format(
                    "Each of %s fields %s. They are %s.",
                    places.size(),
                    verdict,
                    TextColumns.list(places.stream().map(Fallback::path).toList())));
            return;
          }
          for (Fallback place : places) {
            lines.add(
                String.format(
                    "The field %s %s%s.",
                    Excerpt.quoted(place.path),
                    verdict,
                    place.evidence.isEmpty() ? "" : " (" + place.evidence + ")"));
          }
        });
    return lines;
  }
}
