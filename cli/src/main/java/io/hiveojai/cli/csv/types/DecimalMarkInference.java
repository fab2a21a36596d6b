package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.DecimalMark;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Infers whether {@code 1.200} in one CSV file is 1.2 or 1200. The user's option goes first, then
 * the other numbers in the file, if they agree. If no cell tells, a file that is separated by
 * commas has decimal points, and in any other the number stays ambiguous.
 */
final class DecimalMarkInference {
  final @Nullable DecimalMark given;

  private final String delimiter;
  private final List<ColumnProfile> candidates;
  private @Nullable DecimalMark ofFile;
  private boolean sawWholeFile;

  /** The candidates are the columns that are not declared as something other than numbers. */
  DecimalMarkInference(
      @Nullable DecimalMark given, String delimiter, List<ColumnProfile> candidates) {
    this.given = given;
    this.delimiter = delimiter;
    this.candidates = candidates;
  }

  boolean sawWholeFile() {
    return sawWholeFile;
  }

  boolean commasSeparate() {
    return delimiter.equals(",");
  }

  /** To be called once the profiles have observed every row. */
  void inferFromWholeFile() {
    sawWholeFile = true;
    Set<DecimalMark> marks = marksIn(this::isEvidence);
    DecimalMark mark = marks.isEmpty() && commasSeparate() ? DecimalMark.POINT : onlyOf(marks);
    // A column that is only mostly numbers may hold codes, so it can veto a mark but not set it.
    boolean doubted =
        mark != null && marksIn(ColumnProfile::isMostlyNumbers).contains(mark.other());
    ofFile = doubted ? null : mark;
  }

  /** Whether the column has a number whose value the rest of the file may decide. */
  boolean needsWholeFile(ColumnProfile column) {
    return given == null && !sawWholeFile && column.hasUnresolvedNumber();
  }

  /** The mark with which to read the column's ambiguous numbers. Null if it is unknown. */
  @Nullable DecimalMark markOf(ColumnProfile column) {
    if (given != null) {
      return given;
    }
    if (column.marks.isEmpty()) {
      return ofFile;
    }
    DecimalMark own = onlyOf(column.marks);
    return own == null || mayHoldLists(column) || hasEvidenceFor(own.other()) ? null : own;
  }

  /**
   * Whether the column's mark is not that of the file. Beside decimal points, {@code 1,2} may be a
   * list, unless semicolons show that the file comes from where decimal commas are usual.
   */
  boolean conflictsWithFile(ColumnProfile column) {
    if (given != null) {
      return column.marks.contains(given.other());
    }
    return mayHoldLists(column)
        || (column.marks.contains(DecimalMark.COMMA)
            && !delimiter.equals(";")
            && hasEvidenceFor(DecimalMark.POINT));
  }

  /** This is called for single cells, so it uses no stream or set. */
  private boolean hasEvidenceFor(DecimalMark mark) {
    for (ColumnProfile column : candidates) {
      if (column.marks.contains(mark) && isEvidence(column)) {
        return true;
      }
    }
    return false;
  }

  private boolean isEvidence(ColumnProfile column) {
    return column.isSurelyNumbers() && !mayHoldLists(column);
  }

  /** In a file that is separated by commas, {@code "1,2"} beside 7 is more likely a list. */
  private boolean mayHoldLists(ColumnProfile column) {
    return commasSeparate()
        && column.marks.contains(DecimalMark.COMMA)
        && !column.isFormattedWithCommas();
  }

  private Set<DecimalMark> marksIn(Predicate<ColumnProfile> counts) {
    Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    candidates.stream().filter(counts).forEach(column -> marks.addAll(column.marks));
    return marks;
  }

  private static @Nullable DecimalMark onlyOf(Set<DecimalMark> marks) {
    if (marks.size() != 1) {
      return null;
    }
    return marks.contains(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
  }
}
