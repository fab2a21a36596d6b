package io.hiveojai.json.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** A seeded file of valid JSON that mixes layouts, with strings that look like its punctuation. */
public final class RandomJson {
  private static final List<String> SCALARS =
      List.of("1", "null", "\"}\"", "\"{\"", "\"]\\n[\"", "\"\\\\\"", "\"\\\"}\"", "\"é \"");

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<String> records = new ArrayList<>();
  private List<String> gaps = List.of("");

  RandomJson(long seed) {
    this(seed, false);
  }

  private RandomJson(long seed, boolean wrapped) {
    random = new Random(Long.getLong("test.seed", 0) + seed);
    text.append(pick(List.of("", "", "\uFEFF", "\n")));
    for (int left = random.nextInt(8); left > 0; left--) {
      gaps = pick(List.of(List.of(""), List.of("\n"), List.of("\r\n  ", " ", "", "\n\n\t")));
      if (wrapped) {
        text.append(envelope(List.of("a", "r")));
      } else if (random.nextInt(4) == 0) {
        StringJoiner array = container("[", "]");
        for (int elements = random.nextInt(4); elements > 0; elements--) {
          array.add(record());
        }
        text.append(array);
      } else {
        text.append(record());
      }
      text.append(pick(List.of("\n", "\n", "\r\n", "\r", "", " ", "\n\n  ", ",\n", "\n\uFEFF")));
    }
  }

  /** The records are at the path {@code a.r} of each top-level value. */
  public static RandomJson ofEnvelopes(long seed) {
    return new RandomJson(seed, true);
  }

  public String text() {
    return text.toString();
  }

  public List<String> records() {
    return records;
  }

  private String envelope(List<String> path) {
    if (path.isEmpty()) {
      return rows();
    }
    StringJoiner fields = container("{", "}");
    for (String key : List.of("before", path.get(0), "after")) {
      if (key.equals(path.get(0))) {
        fields.add('"' + key + "\":" + pick(gaps) + envelope(path.subList(1, path.size())));
      } else if (random.nextBoolean()) {
        fields.add('"' + key + "\":" + pick(gaps) + value(2));
      }
    }
    return fields.toString();
  }

  private String rows() {
    boolean keyed = random.nextInt(3) == 0;
    StringJoiner rows = keyed ? container("{", "}") : container("[", "]");
    for (int left = random.nextInt(4); left > 0; left--) {
      rows.add((keyed ? "\"}\\\"\":" + pick(gaps) : "") + record());
    }
    return rows.toString();
  }

  private String record() {
    records.add(object(3));
    return records.get(records.size() - 1);
  }

  private String object(int depth) {
    StringJoiner fields = container("{", "}");
    for (int i = random.nextInt(3); i > 0; i--) {
      fields.add("\"k" + i + "\":" + pick(gaps) + value(depth - 1));
    }
    return fields.toString();
  }

  private String value(int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(3);
    if (kind < 2) {
      return kind == 0 ? pick(SCALARS) : object(depth);
    }
    StringJoiner elements = container("[", "]");
    for (int left = random.nextInt(3); left > 0; left--) {
      elements.add(value(depth - 1));
    }
    return elements.toString();
  }

  private StringJoiner container(String open, String close) {
    return new StringJoiner(pick(gaps) + "," + pick(gaps), open + pick(gaps), pick(gaps) + close);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
