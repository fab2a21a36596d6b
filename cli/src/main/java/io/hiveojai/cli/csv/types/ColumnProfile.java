package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.cli.csv.CsvRowBuffer;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.document.schema.Shape;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** What the cells of one column in one CSV file look like, and the type that would hold them. */
final class ColumnProfile {

  final int column;

  /** Each decimal mark that some cell requires, as 12,50 requires the comma. */
  final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);

  private final NumberCellParser number = new NumberCellParser();
  private final Map<DecimalMark, Digits> digits = new EnumMap<>(DecimalMark.class);
  private final Set<Type> otherTypes = EnumSet.noneOf(Type.class);

  /** The scale first seen for each whole part. It finds 3.9 beside 3.10, which may be versions. */
  private final Map<Long, Integer> scales = new HashMap<>();

  private int filled;
  private int numbers;
  private int timesAndBooleans;
  private int codes;
  private boolean hasPlaceholder;
  private boolean hasLocalDate;
  private boolean hasPointsInCommaNumber;
  private @Nullable String firstCell;
  private @Nullable String firstText;
  private @Nullable String firstAmbiguous;
  private @Nullable String firstMarked;
  private @Nullable String notANumber;

  ColumnProfile(int column) {
    this.column = column;
  }

  /** Records a cell. Once the sample is full, only its decimal mark is recorded. */
  void observe(CsvRow row) {
    if (row.length(column) == 0) {
      return;
    }
    boolean isNumber = number.scan(row, column);
    if (isNumber) {
      observeMark(number, row);
    }
    if (filled == CsvRowBuffer.SAMPLE_ROWS) {
      return;
    }
    // A placeholder such as "n/a" stays text, but must not make the whole column text.
    if (!isNumber && firstText == null && CellPatterns.isPlaceholder(row.cell(column))) {
      hasPlaceholder = true;
      return;
    }
    if (filled++ == 0) {
      firstCell = row.show(column);
      hasLocalDate = CellPatterns.isLocalDate(row.cell(column));
    }
    if (isNumber) {
      observeNumber(row);
      return;
    }
    Type type = CellPatterns.typeOf(row, column);
    otherTypes.add(type);
    timesAndBooleans += type == Type.STRING ? 0 : 1;
    if (firstText == null && type == Type.STRING) {
      firstText = row.show(column);
    }
  }

  /** Records the decimal mark of a number that was scanned from this column of the row. */
  void observeMark(NumberCellParser cell, CsvRow row) {
    DecimalMark mark = cell.mark();
    if (mark != null && !cell.mayBeCode() && marks.add(mark)) {
      if (firstMarked == null) {
        firstMarked = row.show(column);
      } else if (notANumber == null) {
        notANumber = firstMarked + " and " + row.show(column) + ", with another decimal mark";
      }
    }
    if (firstAmbiguous == null && cell.isAmbiguous()) {
      firstAmbiguous = row.show(column);
    }
  }

  boolean isEmpty() {
    return filled == 0 && !hasPlaceholder;
  }

  boolean isAllNumbers() {
    return numbers == filled;
  }

  boolean isSurelyNumbers() {
    return isAllNumbers() && notANumber == null;
  }

  /**
   * Whether a cell is like 1.999,99, or all have the same two or more digits after their comma. One
   * digit shows nothing, as every list of small numbers has that.
   */
  boolean isFormattedWithCommas() {
    Digits seen = digits.get(DecimalMark.COMMA);
    return hasPointsInCommaNumber
        || (seen != null && seen.scale > 1 && seen.leastScale == seen.scale);
  }

  boolean isMostlyNumbers() {
    return 2 * numbers >= filled;
  }

  /** Whether every cell is a number, or a date, a time or a boolean. */
  boolean hasNoText() {
    return filled > 0 && numbers + timesAndBooleans == filled;
  }

  /** Whether it has a number such as 1.200, and no other that tells how to read it. */
  boolean hasUnresolvedNumber() {
    return firstAmbiguous != null && marks.isEmpty();
  }

  /** The simplest type that keeps the digits of every cell. */
  Shape guess(@Nullable DecimalMark mark) {
    if (numbers > 0) {
      Digits seen = digits.get(mark == null ? DecimalMark.POINT : mark);
      return seen == null || whyText(mark) != null || numbers < filled
          ? Shape.of(Type.STRING)
          : seen.shape();
    }
    return Shape.of(otherTypes.size() == 1 ? otherTypes.iterator().next() : Type.STRING);
  }

  /** Why a column that looks like numbers or dates is text. Null if it looks like neither. */
  @Nullable String whyText(@Nullable DecimalMark mark) {
    if (hasLocalDate) {
      return firstCell + ", " + TextColumnReport.LOCAL_DATE;
    }
    if (filled == 0 || 2 * (numbers + timesAndBooleans) < filled) {
      return null;
    }
    if (firstText != null) {
      return firstText + ", unlike most of its cells";
    }
    if (numbers < filled) {
      return numbers > 0 ? "it mixes numbers with other values" : null;
    }
    if (notANumber != null) {
      return notANumber + TextColumnReport.DECLARE;
    }
    if (codes == filled) {
      return firstCell + ", which may be a code" + TextColumnReport.DECLARE;
    }
    return firstAmbiguous != null && mark == null
        ? firstAmbiguous + ", " + TextColumnReport.AMBIGUOUS
        : null;
  }

  /** The first cell that allows only one decimal mark. */
  @Nullable String firstMarked() {
    return firstMarked;
  }

  private void observeNumber(CsvRow row) {
    numbers++;
    codes += number.mayBeCode() ? 1 : 0;
    hasPointsInCommaNumber |= number.mark() == DecimalMark.COMMA && row.cell(column).contains(".");
    if (notANumber != null) {
      return;
    }
    if (!number.isPlain() || number.digits() > NumberCellParser.MOST_DIGITS) {
      notANumber = row.show(column) + ", which may be a code";
      return;
    }
    for (DecimalMark mark : DecimalMark.values()) {
      number.readWith(mark);
      digits.computeIfAbsent(mark, key -> new Digits()).add(number);
    }
    int scale = number.scale();
    if ((scale == 1 || (scale == 2 && row.cell(column).trim().endsWith("0")))
        && !number.isLocalized()
        && number.approximate() % 1 != 0
        && scales.computeIfAbsent((long) number.approximate(), whole -> scale) != scale) {
      notANumber = row.show(column) + ", and numbers like 3.9 beside 3.10 may be versions";
    }
  }

  /** The precision and scale that the column's numbers need under one decimal mark. */
  private static final class Digits {
    private int whole;
    private int scale;
    private int leastScale = Integer.MAX_VALUE;
    private boolean fitLong = true;
    private boolean fitDouble = true;
    private boolean hasExponent;

    void add(NumberCellParser number) {
      whole = Math.max(whole, number.digits() - number.scale());
      scale = Math.max(scale, number.scale());
      leastScale = Math.min(leastScale, number.scale());
      fitLong &= number.fitsLong();
      fitDouble = fitDouble && !number.hasTrailingZero() && number.fitsDouble();
      hasExponent |= number.hasExponent();
    }

    Shape shape() {
      if (fitLong) {
        return Shape.of(Type.LONG);
      }
      return fitDouble || hasExponent || whole + scale > NumberCellParser.MOST_DIGITS
          ? Shape.of(Type.DOUBLE)
          : Shape.decimalHolding(whole, scale);
    }
  }
}
