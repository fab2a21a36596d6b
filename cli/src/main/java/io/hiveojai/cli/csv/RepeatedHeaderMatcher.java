package io.hiveojai.cli.csv;

import java.util.List;
import java.util.stream.IntStream;

/** Finds the header again among the rows, as where several files were joined. */
public final class RepeatedHeaderMatcher {
  private final List<String> labels;

  /** The last column with a name. Its first letter rules out almost every row, without decoding. */
  private final int probe;

  public RepeatedHeaderMatcher(List<String> header) {
    labels = header.stream().map(String::strip).toList();
    probe = IntStream.range(0, labels.size()).filter(i -> !labels.get(i).isEmpty()).max().orElse(0);
  }

  public boolean matches(CsvRow row) {
    if (row.size() != labels.size() || !mayHoldLabel(row)) {
      return false;
    }
    List<String> cells = row.cells();
    return IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).replace("\uFEFF", "").strip().equalsIgnoreCase(labels.get(i)));
  }

  private boolean mayHoldLabel(CsvRow row) {
    String label = labels.get(probe);
    byte[] text = row.text.array();
    int start = row.start(probe);
    int end = start + row.length(probe);
    while (start < end && text[start] == ' ') {
      start++;
    }
    while (start < end && text[end - 1] == ' ') {
      end--;
    }
    return start < end
        && !label.isEmpty()
        && end - start <= 3 * (label.length() + 1)
        && (text[start] < 0 || (text[start] | 0x20) == (label.charAt(0) | 0x20));
  }
}
