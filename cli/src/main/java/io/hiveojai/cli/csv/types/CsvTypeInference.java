package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.cli.csv.ScalarTypeNames;
import io.hiveojai.cli.csv.types.CsvColumnType.Origin;
import io.hiveojai.document.schema.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Chooses the type of each CSV column. A type from --columns goes first, then the table's, then
 * that of an earlier file. Otherwise the type is inferred from the cells.
 */
public final class CsvTypeInference {
  public final TextColumnReport textColumns = new TextColumnReport();

  private final Map<String, Shape> declared;
  private final Map<String, Shape> tableFields;
  private final Predicate<String> isId;
  private final Map<String, CsvColumnType> guessed = new HashMap<>();

  public CsvTypeInference(
      Map<String, Shape> declared, Map<String, Shape> tableFields, Predicate<String> isId) {
    this.declared = declared;
    this.tableFields = tableFields;
    this.isId = isId;
  }

  /** The table's own spelling of a name, unless the file has two that differ only in case. */
  String fieldOf(String name, List<String> header) {
    List<String> alike = tableFields.keySet().stream().filter(name::equalsIgnoreCase).toList();
    boolean unique =
        alike.size() == 1 && header.stream().filter(name::equalsIgnoreCase).count() == 1;
    return unique && !isId.test(name) ? alike.get(0) : name;
  }

  /** The type that the user gave, or that the column has as the id. */
  @Nullable Shape declaredFor(String name) {
    Shape shape = declared.get(name);
    return isId.test(name) && (shape == null || shape.type() != Type.BINARY)
        ? Shape.of(Type.STRING)
        : shape;
  }

  /** Returns empty if the type must be inferred, and the column has had no value so far. */
  Optional<CsvColumnType> choose(
      String name,
      String field,
      String file,
      ColumnProfile cells,
      DecimalMarkInference decimalMarks) {
    Shape given = declaredFor(name);
    if (given != null) {
      return Optional.of(new CsvColumnType(field, given, Origin.USER));
    }
    Shape stored = tableFields.get(field);
    CsvColumnType known =
        stored != null ? new CsvColumnType(field, stored, Origin.TABLE) : guessed.get(name);
    if (cells.isEmpty()) {
      return known != null || !decimalMarks.sawWholeFile()
          ? Optional.ofNullable(known)
          : Optional.of(new CsvColumnType(field, Shape.of(Type.STRING), Origin.GUESS));
    }
    DecimalMark mark = decimalMarks.markOf(cells);
    Shape guess = cells.guess(mark);
    String reason = cells.whyText(mark);
    if (guess.type().isNumeric() && decimalMarks.conflictsWithFile(cells)) {
      guess = Shape.of(Type.STRING);
      reason =
          cells.firstMarked()
              + (decimalMarks.given == null
                  ? ", " + TextColumnReport.MAY_BE_LIST
                  : ", which does not fit --decimal-mark");
    }
    if (known != null && reason == null && !ScalarTypeNames.isText(guess)) {
      String source = stored != null ? "the table" : "an earlier file";
      reason = "its cells fit " + ScalarTypeNames.nameOf(guess) + ", but it is text in " + source;
    }
    CsvColumnType type = known != null ? known : new CsvColumnType(field, guess, Origin.GUESS);
    if (ScalarTypeNames.isText(type.shape())) {
      textColumns.addColumn(field, file, reason);
    }
    // A column that is text only for an ambiguous number is inferred again in the next file.
    if (known == null && (mark != null || !cells.hasUnresolvedNumber())) {
      guessed.put(name, type);
    }
    return Optional.of(type);
  }
}
