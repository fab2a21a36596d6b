package io.hiveojai.cli.output;

import io.hiveojai.cli.hive.ResultCell;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.jline.utils.WCWidth;

/**
 * A boxed table. Columns are sized to the first batch of rows; when a later batch needs more room,
 * the header is repeated at the new widths.
 */
final class TablePrinter implements RowPrinter {
  private final List<String> header;
  private final Writer out;
  private final int[] widths;
  private final boolean[] numeric;
  private boolean started;

  TablePrinter(List<String> columns, Writer out) {
    this.header = columns.stream().map(TablePrinter::visible).toList();
    this.out = out;
    this.widths = header.stream().mapToInt(TablePrinter::width).toArray();
    this.numeric = new boolean[widths.length];
  }

  @Override
  public void print(List<List<ResultCell>> rows) throws IOException {
    List<List<String>> lines = new ArrayList<>(rows.size());
    boolean widened = false;
    for (List<ResultCell> row : rows) {
      List<String> texts = new ArrayList<>(widths.length);
      for (int i = 0; i < widths.length; i++) {
        ResultCell cell = row.get(i);
        String text = visible(JdbcText.of(cell));
        texts.add(text);
        numeric[i] |= cell.value() instanceof Number || cell.value() instanceof HiveDecimal;
        int width = width(text);
        widened |= width > widths[i];
        widths[i] = Math.max(widths[i], width);
      }
      lines.add(texts);
    }
    if (widened || !started) {
      printHeader();
    }
    for (List<String> texts : lines) {
      printLine(texts);
    }
  }

  @Override
  public void finish() throws IOException {
    if (started) {
      printRule();
    } else {
      printHeader();
    }
  }

  private void printHeader() throws IOException {
    started = true;
    printRule();
    printLine(header);
    printRule();
  }

  private void printRule() throws IOException {
    for (int width : widths) {
      out.append('+').append("-".repeat(width + 2));
    }
    out.write("+\n");
  }

  private void printLine(List<String> texts) throws IOException {
    for (int i = 0; i < widths.length; i++) {
      String text = texts.get(i);
      String padding = " ".repeat(widths[i] - width(text));
      out.append("| ").append(numeric[i] ? padding + text : text + padding).append(' ');
    }
    out.write("|\n");
  }

  /** Control characters would break the box, or be obeyed by the terminal. */
  private static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> {
          if (Character.isISOControl(c)) {
            shown.append(String.format("\\x%02x", (int) c));
          } else {
            shown.append(c);
          }
        }
      }
    }
    return shown.toString();
  }

  private static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += WCWidth.wcwidth(text.codePointAt(i));
    }
    return width;
  }
}
