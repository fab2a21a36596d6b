package io.hiveojai.cli.schema;

import io.hiveojai.cli.message.Phrases;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the fields that no Hive type fits exactly, and reports them in a few lines. */
final class FallbackReport {
  static final String STRING = "is declared as STRING";

  /** If more fields than this have the same cause, they share one line. */
  private static final int MOST_LINES_FOR_A_CAUSE = 3;

  private record Fallback(String path, String outcome, String cause, String evidence) {}

  private final List<Fallback> all = new ArrayList<>();

  void add(String path, String outcome, String cause) {
    add(path, outcome, cause, "");
  }

  void add(String path, String outcome, String cause, String evidence) {
    all.add(new Fallback(path, outcome, cause, evidence));
  }

  /** Forgets the fields nested in one that is declared as STRING after all. */
  void forgetWithin(String key) {
    all.removeIf(
        fallback -> fallback.path.startsWith(key + ".") || fallback.path.startsWith(key + "[]"));
  }

  List<String> report() {
    Map<String, List<Fallback>> byCause = new LinkedHashMap<>();
    for (Fallback fallback : all) {
      byCause
          .computeIfAbsent(fallback.outcome + ": " + fallback.cause, key -> new ArrayList<>())
          .add(fallback);
    }
    List<String> lines = new ArrayList<>();
    byCause.forEach(
        (verdict, fallbacks) -> {
          if (fallbacks.size() > MOST_LINES_FOR_A_CAUSE) {
            String paths = Phrases.list(fallbacks.stream().map(Fallback::path).toList());
            lines.add(
                "Each of %s fields %s. They are %s.".formatted(fallbacks.size(), verdict, paths));
            return;
          }
          for (Fallback fallback : fallbacks) {
            String evidence = fallback.evidence.isEmpty() ? "" : " (" + fallback.evidence + ")";
            lines.add(
                "The field " + Excerpt.quoted(fallback.path) + " " + verdict + evidence + ".");
          }
        });
    return lines;
  }
}
