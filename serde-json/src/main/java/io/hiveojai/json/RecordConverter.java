package io.hiveojai.json;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.json.file.RecordSplitter;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.Column;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Converts the text of records to some of a table's columns. */
final class RecordConverter implements RecordSplitter.Probe {
  private static final String CORRECT = "Correct the record";
  private static final String USE_INPUT_FORMAT =
      "Here each line must be one object: for other layouts, store the table as INPUTFORMAT '"
          + JsonTable.INPUT_FORMAT
          + "'";

  private final JsonTable table;
  private final IntFunction<Projection> used;
  private final RecordParser parser = new RecordParser();
  private final BitSet columns;
  private final DocumentSource<MalformedRecordException> whole = this::pushWhole;
  private final DocumentSource<MalformedRecordException> leading = this::pushLeading;
  private RowConverter row;
  private boolean feedsVectors;

  private byte[] json = {};
  private int start;
  private int limit;
  private int end;

  /** Where a record's text came from, which decides what a user can do about a bad one. */
  enum Origin {
    LINE,
    SPLITTER
  }

  /** Converts all columns whole. */
  RecordConverter(JsonTable table) {
    this(table, table.allColumns(), column -> Projection.ALL);
  }

  /** {@code used} gives the struct members of each column that are to be converted. */
  RecordConverter(JsonTable table, BitSet columns, IntFunction<Projection> used) {
    this.table = table;
    this.used = used;
    this.columns = (BitSet) columns.clone();
    row = newRow(table, this.columns, used);
  }

  /** No field fills the error column, so it is taken out of the set. */
  private static RowConverter newRow(
      JsonTable table, BitSet columns, IntFunction<Projection> used) {
    Column error = table.errorColumn();
    if (error != null) {
      columns.clear(error.index());
    }
    return new RowConverter(table.mapping(), columns, used);
  }

  /** For text in which the splitter has found no record. */
  ConversionFault unsplittable(String problem) {
    return ConversionFault.ofRecord(
        problem, table.records() == null ? CORRECT : "Correct the file or 'ojai.records'");
  }

  private static ConversionFault malformed(String problem) {
    return ConversionFault.ofRecord(problem, CORRECT);
  }

  /** The converter that holds the values of the last record that was not malformed. */
  RowConverter row() {
    return row;
  }

  boolean converts(int column) {
    return columns.get(column);
  }

  /** Takes effect with the next conversion. */
  void add(BitSet more) {
    columns.or(more);
    renewRow();
  }

  /** See {@link RowConverter#feedVectors}. */
  void feedVectors() {
    feedsVectors = true;
    row.feedVectors();
  }

  private void renewRow() {
    row = newRow(table, columns, used);
    if (feedsVectors) {
      row.feedVectors();
    }
  }

  /** Returns what is wrong if the text is not exactly one JSON object. */
  @Nullable ConversionFault convert(byte[] text, int offset, int length, Origin origin) {
    try {
      run(whole, text, offset, offset + length);
      return null;
    } catch (MalformedRecordException e) {
      String problem = String.valueOf(e.getMessage());
      if (origin == Origin.SPLITTER) {
        return malformed(length == 1 ? problem : problem + " (" + length + " bytes in all)")
            .afterLines(e.linesBefore());
      }
      return e.kind() == MalformedRecordException.Kind.LAYOUT
          ? ConversionFault.ofRecord(problem, USE_INPUT_FORMAT)
          : malformed(problem);
    }
  }

  @Override
  public int endOfObject(byte[] text, int offset, int textLimit) {
    try {
      run(leading, text, offset, textLimit);
      return end;
    } catch (MalformedRecordException orCutOffByTheLimit) {
      return -1;
    }
  }

  private void run(DocumentSource<MalformedRecordException> source, byte[] text, int from, int to)
      throws MalformedRecordException {
    json = text;
    start = from;
    limit = to;
    try {
      row.convert(source);
    } catch (MalformedRecordException e) {
      renewRow();
      throw e;
    }
  }

  private void pushWhole(MapSink sink) throws MalformedRecordException {
    parser.parse(json, start, limit - start, sink);
  }

  private void pushLeading(MapSink sink) throws MalformedRecordException {
    end = parser.parseLeading(json, start, limit, sink);
  }
}
