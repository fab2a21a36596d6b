package io.hiveojai.cli.load;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The columns of one CSV file, which get their types from its rows and then convert them. */
final class CsvFile {
  final List<String> fields;

  private final String file;
  private final List<String> names;
  private final ColumnTypes types;
  private final NumberSpelling spelling;
  private final int idColumn;
  private final List<CsvColumn> columns = new ArrayList<>();

  CsvFile(
      String file,
      List<String> names,
      int idColumn,
      String delimiter,
      CsvOptions options,
      ColumnTypes types) {
    this.file = file;
    this.names = names;
    this.idColumn = idColumn;
    this.types = types;
    fields = names.stream().map(name -> types.fieldOf(name, names)).toList();
    List<ColumnProfile> witnesses = new ArrayList<>();
    spelling = new NumberSpelling(options.decimalMark(), delimiter, witnesses);
    Dialect dialect = options.dialect();
    for (String name : names) {
      ColumnProfile profile = new ColumnProfile(columns.size());
      Shape declared = types.declaredFor(name);
      if (declared == null || declared.type().isNumeric()) {
        witnesses.add(profile);
      }
      columns.add(
          new CsvColumn(
              columns.size(),
              profile,
              spelling,
              dialect,
              (field, reason) -> types.textColumns.addCell(field, file, reason)));
    }
  }

  void observe(CsvRow row) {
    if (row.hasWidth(columns.size()) && !hasTotalLabel(row)) {
      for (CsvColumn column : columns) {
        column.profile.observe(row);
      }
    }
  }

  /**
   * Whether a row that has not been observed looks like a header: it has only words, and one of
   * them stands above a column of numbers or dates.
   */
  boolean looksLikeHeader(CsvRow row) {
    return row.hasWidth(columns.size())
        && IntStream.range(0, columns.size()).allMatch(i -> isLabel(row, i))
        && columns.stream().anyMatch(column -> column.profile.isTyped());
  }

  /** Gives the columns their types, after the sample has been observed. */
  void chooseTypes(CsvRows rows) throws IOException {
    if (IntStream.range(0, columns.size()).anyMatch(this::needsWholeFile)) {
      observeRest(rows);
    } else {
      chooseMissingTypes();
    }
  }

  /** The answer to {@link CsvColumn.NeedsWholeFile}. */
  void observeRest(CsvRows rows) throws IOException {
    rows.lookAhead(this::observe);
    spelling.settle();
    chooseMissingTypes();
  }

  void push(CsvRow row, MapSink document) throws BadRecord {
    if (!row.hasWidth(columns.size())) {
      throw new BadRecord("it has " + row.size() + " cells for " + columns.size() + " columns");
    }
    for (CsvColumn column : columns) {
      column.push(row, document);
    }
    document.end();
  }

  boolean hasTotalLabel(CsvRow row) {
    return TotalRows.hasLabel(row, idColumn);
  }

  /** The name of a column whose cell in this row is the sum of those above. */
  Optional<String> summedIn(CsvRow row) {
    return IntStream.range(0, Math.min(row.size(), columns.size()))
        .filter(i -> columns.get(i).isSumIn(row))
        .mapToObj(i -> Excerpt.of(names.get(i)))
        .findFirst();
  }

  /** How a number such as 1.200 was read, if not with a decimal point. */
  Optional<String> surprisingAssumption() {
    return columns.stream()
        .map(CsvColumn::surprisingAssumption)
        .filter(Objects::nonNull)
        .findFirst();
  }

  private boolean needsWholeFile(int index) {
    ColumnProfile profile = columns.get(index).profile;
    Shape declared = types.declaredFor(names.get(index));
    return spelling.needsWholeFile(profile)
        && (declared == null ? profile.isAllNumbers() : declared.type().isNumeric());
  }

  private void chooseMissingTypes() {
    for (int i = 0; i < columns.size(); i++) {
      CsvColumn column = columns.get(i);
      ColumnType type =
          column.type() == null
              ? types.choose(names.get(i), fields.get(i), file, column.profile, spelling)
              : null;
      if (type != null) {
        column.setType(type);
      }
    }
  }

  private static boolean isLabel(CsvRow row, int column) {
    String cell = row.cell(column).strip();
    return cell.codePoints().anyMatch(Character::isLetter)
        && Spelling.of(row, column) == Spelling.TEXT
        && !Spelling.isPlaceholder(cell);
  }
}
