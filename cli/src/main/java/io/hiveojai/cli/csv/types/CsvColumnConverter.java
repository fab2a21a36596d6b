package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.cli.csv.ScalarTypeNames;
import io.hiveojai.cli.csv.types.CsvColumnType.Origin;
import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.read.TextCellConverter;
import io.hiveojai.mapping.table.Dialect;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Converts the cells of one column of one CSV file. */
public final class CsvColumnConverter {
  /** A cell cannot be converted until the rest of the file has been observed. */
  public static final class NeedsWholeFile extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final ColumnProfile profile;

  private final String file;
  private final int index;
  private final DecimalMarkInference decimalMarks;
  private final Dialect dialect;
  private final TextColumnReport report;
  private final NumberCellParser number = new NumberCellParser();
  private @Nullable CsvColumnType type;
  private @Nullable TextCellConverter converter;

  /** The sum before {@link #lastLine}. That row can be pushed twice, and must count only once. */
  private double sum;

  private double last;
  private long lastLine;

  /** The mark with which an ambiguous number has been stored, and the first such number. */
  private @Nullable DecimalMark assumed;

  private @Nullable String assumption;

  /** How a cell was read, if the user may not expect that. */
  private @Nullable String surprise;

  /** Once a cell like 12,50 has been stored as a number, the later ones are too. */
  private boolean hasCommaFractions;

  CsvColumnConverter(
      String file,
      ColumnProfile profile,
      DecimalMarkInference decimalMarks,
      Dialect dialect,
      TextColumnReport report) {
    this.file = file;
    this.index = profile.column;
    this.profile = profile;
    this.decimalMarks = decimalMarks;
    this.dialect = dialect;
    this.report = report;
  }

  /** Null until the column has had a value to infer the type from. */
  @Nullable CsvColumnType type() {
    return type;
  }

  void setType(CsvColumnType chosen) {
    type = chosen;
    converter =
        ScalarTypeNames.isText(chosen.shape())
            ? null
            : new TextCellConverter(ScalarTypeNames.nameOf(chosen.shape()), dialect);
  }

  @Nullable String surprisingAssumption() {
    return surprise;
  }

  /** Whether the row's cell is the sum of the numbers so far, rounded to the cell's digits. */
  boolean isSumIn(CsvRow row) {
    double total = sum + last;
    if (total == 0 || !number.scan(row, index)) {
      return false;
    }
    number.readWith(decimalMarks.markOf(profile));
    return Math.abs(number.approximate() - total)
        <= Math.pow(10, -number.scale()) / 2 + Math.abs(total) * 1e-12;
  }

  /** An empty cell adds no field. */
  void push(CsvRow row, MapSink document) throws BadRecordException {
    if (row.length(index) == 0) {
      return;
    }
    CsvColumnType column = type;
    if (column == null) {
      throw new NeedsWholeFile();
    }
    TextCellConverter cell = converter;
    if (cell != null) {
      String problem =
          column.shape().type().isNumeric() && number.scan(row, index)
              ? pushNumber(row, column, cell, document)
              : pushOther(row, column, cell, document);
      if (problem == null) {
        return;
      }
      if (column.origin() == Origin.USER) {
        throw new BadRecordException("in column " + column.field() + ", " + problem);
      }
      report.addCell(column.field(), file, () -> row.show(index) + ", " + problem);
    }
    fieldIn(document, column).putString(row.text.array(), row.start(index), row.length(index));
  }

  /** Returns why the cell was not added, or null. */
  private @Nullable String pushOther(
      CsvRow row, CsvColumnType column, TextCellConverter cell, MapSink document) {
    boolean declared = column.origin() == Origin.USER;
    boolean patterned = column.isTime() && dialect.timeFormats().hasPatterns();
    if (declared || patterned || column.keeps(CellPatterns.typeOf(row, index))) {
      String problem =
          cell.push(
              row.text.array(), row.start(index), row.length(index), column.field(), document);
      if (problem == null) {
        return null;
      }
      if (declared) {
        return problem + (column.isTime() ? ". Give its pattern with --timestamp-formats" : "");
      }
    }
    return column.isTime() && CellPatterns.isLocalDate(row.cell(index))
        ? TextColumnReport.LOCAL_DATE
        : "which is not of the type " + ScalarTypeNames.nameOf(column.shape());
  }

  /** Returns why the scanned number was not added, or null. */
  private @Nullable String pushNumber(
      CsvRow row, CsvColumnType column, TextCellConverter cell, MapSink document)
      throws BadRecordException {
    boolean declared = column.origin() == Origin.USER;
    if (!declared && (!number.isPlain() || number.digits() > NumberCellParser.MOST_DIGITS)) {
      return "which may be a code";
    }
    String unreadable = readNumber(row, column);
    if (unreadable != null) {
      return declared
          ? "it has " + Excerpt.quoted(row.cell(index)) + ", " + unreadable
          : unreadable;
    }
    sum += row.line == lastLine ? 0 : last;
    last = number.approximate();
    lastLine = row.line;
    if (declared || column.keeps(number)) {
      String problem =
          cell.push(number.standard.array(), 0, number.standard.length(), column.field(), document);
      if (problem == null || declared) {
        return problem;
      }
    }
    // A number that the column's type cannot hold is still a number.
    ValueSink value = fieldIn(document, column);
    if (number.fitsLong()) {
      value.putInteger(Type.LONG, number.exact().longValue());
    } else if (column.shape().type() != Type.DECIMAL
        && !number.hasTrailingZero()
        && number.fitsDouble()) {
      value.putDouble(number.exact().doubleValue());
    } else {
      value.putDecimal(number.exact());
    }
    return null;
  }

  /** Reads the scanned number with the right decimal mark. Returns why it cannot, or null. */
  private @Nullable String readNumber(CsvRow row, CsvColumnType column) throws BadRecordException {
    DecimalMark own = number.mark();
    if (own != null && decimalMarks.given == own.other()) {
      return "which does not fit --decimal-mark";
    }
    if (own != null && assumed == own.other() && !number.mayBeCode()) {
      throw new BadRecordException(
          String.format(
              "in column %s, %s has another decimal mark than the rows above, where %s. Give"
                  + " --decimal-mark",
              column.field(), Excerpt.quoted(row.cell(index)), assumption));
    }
    profile.observeMark(number, row);
    if (own == DecimalMark.COMMA && !hasCommaFractions) {
      if (looksLikeList(row, column)) {
        if (mayHoldLists(column)) {
          return TextColumnReport.MAY_BE_LIST;
        }
        if (decimalMarks.commasSeparate() && column.origin() == Origin.GUESS) {
          surprise =
              row.show(index)
                  + ", which was read as a number. If it is a list, give its type as string with"
                  + " --columns";
        }
      }
      hasCommaFractions = holdsFractions(column);
    }
    if (!number.isAmbiguous()) {
      number.readWith(own);
      return null;
    }
    if (decimalMarks.needsWholeFile(profile)) {
      throw new NeedsWholeFile();
    }
    DecimalMark mark = assumed == null ? decimalMarks.markOf(profile) : assumed;
    if (mark == null) {
      return TextColumnReport.AMBIGUOUS;
    }
    number.readWith(mark);
    if (assumed == null) {
      assumed = mark;
      assumption = row.show(index) + ", which was read as " + number.exact();
      surprise = number.isLocalized() && decimalMarks.given == null ? assumption : surprise;
    }
    return null;
  }

  /** Whether a cell with a comma is like {@code "1,2"}, and no option says that it is a number. */
  private boolean looksLikeList(CsvRow row, CsvColumnType column) {
    return decimalMarks.given == null
        && column.origin() != Origin.USER
        && !row.cell(index).contains(".");
  }

  /**
   * A column may hold lists even if earlier rows or an earlier file made it numeric, unless the
   * table says that it holds fractions.
   */
  private boolean mayHoldLists(CsvColumnType column) {
    return holdsFractions(column)
        ? column.origin() == Origin.GUESS && decimalMarks.conflictsWithFile(profile)
        : decimalMarks.commasSeparate();
  }

  private static boolean holdsFractions(CsvColumnType column) {
    Type type = column.shape().type();
    return type == Type.FLOAT || type == Type.DOUBLE || type == Type.DECIMAL;
  }

  private static ValueSink fieldIn(MapSink document, CsvColumnType column) {
    return Objects.requireNonNull(document.field(column.field()));
  }
}
