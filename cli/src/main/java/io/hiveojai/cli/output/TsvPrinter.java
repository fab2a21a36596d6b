package io.hiveojai.cli.output;

import io.hiveojai.cli.hive.ResultCell;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Rows alone, with tabs between the values. */
record TsvPrinter(Writer out) implements RowPrinter {
  @Override
  public void print(List<List<ResultCell>> rows) throws IOException {
    for (List<ResultCell> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        if (i > 0) {
          out.write('\t');
        }
        out.write(JdbcText.of(row.get(i)));
      }
      out.write('\n');
    }
  }
}
