package io.hiveojai.cli.load;

import io.hiveojai.document.text.Ascii;

/** Finds the row of totals that a spreadsheet or a report may have below its data. */
final class TotalRows {
  private static final String[] LABELS = {
    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totaal", "totale"
  };

  private TotalRows() {}

  /** Whether the row starts with a word such as Total, and has no other id than that word. */
  static boolean hasLabel(CsvRow row, int idColumn) {
    int cell = 0;
    while (cell < row.size() - 1 && row.length(cell) == 0) {
      cell++;
    }
    if (row.length(cell) == 0
        || (idColumn > cell && idColumn < row.size() && row.length(idColumn) > 0)) {
      return false;
    }
    byte[] text = row.text.array();
    int start = row.start(cell);
    int end = start + row.length(cell);
    end -= text[end - 1] == ':' ? 1 : 0;
    for (String label : LABELS) {
      if (Ascii.isWord(text, start, end, label)) {
        return true;
      }
    }
    return false;
  }
}
