package io.hiveojai.cli.output;

import io.hiveojai.cli.hive.ResultCell;
import io.hiveojai.cli.hive.StatementResult;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The values of {@code --format}. */
public enum ResultFormat {
  TABLE,
  TSV,
  JSON;

  public void print(StatementResult result, Writer out) throws IOException {
    RowPrinter printer =
        switch (this) {
          case TABLE -> new TablePrinter(result.columns(), out);
          case TSV -> new TsvPrinter(out);
          case JSON -> new JsonPrinter(result.columns(), out);
        };
    for (List<List<ResultCell>> rows = result.nextRows();
        !rows.isEmpty();
        rows = result.nextRows()) {
      printer.print(rows);
      out.flush();
    }
    printer.finish();
    out.flush();
  }
}
