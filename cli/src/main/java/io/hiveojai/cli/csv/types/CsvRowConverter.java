package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.cli.csv.CsvRowBuffer;
import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.cli.message.Phrases;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Converts the rows of one CSV file to documents, after observing some to infer the types. */
public final class CsvRowConverter {
  private static final String[] TOTAL_LABELS = {
    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totaal", "totale"
  };

  public final List<String> fields;

  private final String file;
  private final List<String> names;
  private final CsvTypeInference types;
  private final DecimalMarkInference decimalMarks;
  private final int idColumn;
  private final List<CsvColumnConverter> columns = new ArrayList<>();

  public CsvRowConverter(
      String file,
      List<String> names,
      int idColumn,
      String delimiter,
      CsvOptions options,
      CsvTypeInference types) {
    this.file = file;
    this.names = names;
    this.idColumn = idColumn;
    this.types = types;
    fields = names.stream().map(name -> types.fieldOf(name, names)).toList();
    List<ColumnProfile> candidates = new ArrayList<>();
    decimalMarks = new DecimalMarkInference(options.decimalMark(), delimiter, candidates);
    Dialect dialect = Dialect.ofDocuments(options.timeFormats());
    for (String name : names) {
      ColumnProfile profile = new ColumnProfile(columns.size());
      Shape declared = types.declaredFor(name);
      if (declared == null || declared.type().isNumeric()) {
        candidates.add(profile);
      }
      columns.add(new CsvColumnConverter(file, profile, decimalMarks, dialect, types.textColumns));
    }
  }

  public void observe(CsvRow row) {
    if (row.hasWidth(columns.size()) && !hasTotalLabel(row)) {
      for (CsvColumnConverter column : columns) {
        column.profile.observe(row);
      }
    }
  }

  /**
   * Whether a row that has not been observed looks like a header: it has only words, and one of
   * them stands above a column of numbers or dates.
   */
  public boolean looksLikeHeader(CsvRow row) {
    return row.hasWidth(columns.size())
        && IntStream.range(0, columns.size()).allMatch(i -> isLabel(row, i))
        && columns.stream().anyMatch(column -> column.profile.hasNoText());
  }

  /** Gives the columns their types, after the sample has been observed. */
  public void chooseTypes(CsvRowBuffer rows) throws IOException {
    if (IntStream.range(0, columns.size()).anyMatch(this::needsWholeFile)) {
      observeRest(rows);
    } else {
      chooseMissingTypes();
    }
  }

  /** Observes all remaining rows, as needed after a {@link CsvColumnConverter.NeedsWholeFile}. */
  public void observeRest(CsvRowBuffer rows) throws IOException {
    rows.lookAhead(this::observe);
    decimalMarks.inferFromWholeFile();
    chooseMissingTypes();
  }

  public void push(CsvRow row, MapSink document) throws BadRecordException {
    if (!row.hasWidth(columns.size())) {
      throw new BadRecordException(
          "it has "
              + Phrases.count(row.size(), "cell")
              + " for "
              + Phrases.count(columns.size(), "column"));
    }
    for (CsvColumnConverter column : columns) {
      column.push(row, document);
    }
    document.end();
  }

  /** Whether the row starts with a word such as Total, and has no other id than that word. */
  public boolean hasTotalLabel(CsvRow row) {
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
    for (String label : TOTAL_LABELS) {
      if (Ascii.isWord(text, start, end, label)) {
        return true;
      }
    }
    return false;
  }

  /** The name of a column whose cell in this row is the sum of those above. */
  public @Nullable String summedIn(CsvRow row) {
    return IntStream.range(0, Math.min(row.size(), columns.size()))
        .filter(i -> columns.get(i).isSumIn(row))
        .mapToObj(i -> Excerpt.of(names.get(i)))
        .findFirst()
        .orElse(null);
  }

  /** How a number such as 1.200 was read, if not with a decimal point. */
  public Optional<String> surprisingAssumption() {
    return columns.stream()
        .map(CsvColumnConverter::surprisingAssumption)
        .filter(Objects::nonNull)
        .findFirst();
  }

  private boolean needsWholeFile(int index) {
    ColumnProfile profile = columns.get(index).profile;
    Shape declared = types.declaredFor(names.get(index));
    return decimalMarks.needsWholeFile(profile)
        && (declared == null ? profile.isAllNumbers() : declared.type().isNumeric());
  }

  private void chooseMissingTypes() {
    for (int i = 0; i < columns.size(); i++) {
      CsvColumnConverter column = columns.get(i);
      if (column.type() == null) {
        types
            .choose(names.get(i), fields.get(i), file, column.profile, decimalMarks)
            .ifPresent(column::setType);
      }
    }
  }

  private static boolean isLabel(CsvRow row, int column) {
    String cell = row.cell(column).strip();
    return cell.codePoints().anyMatch(Character::isLetter)
        && CellPatterns.typeOf(row, column) == Type.STRING
        && !CellPatterns.isPlaceholder(cell);
  }
}
