package io.hiveojai.cli.load;

import io.hiveojai.cli.load.ColumnType.Origin;
import io.hiveojai.document.schema.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Chooses the types of CSV columns: by the user's word, else as in the table or in an earlier file,
 * else by the cells.
 */
final class ColumnTypes {
  final TextColumns textColumns = new TextColumns();

  private final Map<String, Shape> declared;
  private final Map<String, Shape> tableFields;
  private final RecordEncoder encoder;
  private final Map<String, ColumnType> guessed = new HashMap<>();

  ColumnTypes(Map<String, Shape> declared, Map<String, Shape> tableFields, RecordEncoder encoder) {
    this.declared = declared;
    this.tableFields = tableFields;
    this.encoder = encoder;
  }

  /** The table's own spelling of a name, unless the file has two that differ only in case. */
  String fieldOf(String name, List<String> header) {
    List<String> alike = tableFields.keySet().stream().filter(name::equalsIgnoreCase).toList();
    boolean respelled =
        alike.size() == 1 && header.stream().filter(name::equalsIgnoreCase).count() == 1;
    return respelled && !encoder.isId(name) ? alike.get(0) : name;
  }

  /** The type that the user gave, or that the column has as the id. */
  @Nullable Shape declaredFor(String name) {
    Shape shape = declared.get(name);
    return encoder.isId(name) && (shape == null || shape.type() != Type.BINARY)
        ? Shape.of(Type.STRING)
        : shape;
  }

  /** Null if it must be guessed, and no cell has been seen yet. */
  @Nullable ColumnType choose(
      String name, String field, String file, ColumnProfile cells, NumberSpelling spelling) {
    Shape given = declaredFor(name);
    if (given != null) {
      return new ColumnType(field, given, Origin.USER);
    }
    Shape stored = tableFields.get(field);
    ColumnType known =
        stored != null ? new ColumnType(field, stored, Origin.TABLE) : guessed.get(name);
    if (cells.isEmpty()) {
      return known != null || !spelling.sawWholeFile()
          ? known
          : new ColumnType(field, Shape.of(Type.STRING), Origin.GUESS);
    }
    DecimalMark mark = spelling.markOf(cells);
    Shape guess = cells.guess(mark);
    String reason = cells.whyText(mark);
    if (guess.type().isNumeric() && spelling.isForeign(cells)) {
      guess = Shape.of(Type.STRING);
      reason =
          cells.firstMarked()
              + ", but the file's decimal mark is another. Give its type with --columns to convert"
              + " it";
    }
    if (known != null && reason == null && !HiveTypes.isText(guess)) {
      reason =
          "its cells fit "
              + HiveTypes.nameOf(guess)
              + ", but it is text in "
              + (stored != null ? "the table" : "an earlier file");
    }
    ColumnType type = known != null ? known : new ColumnType(field, guess, Origin.GUESS);
    if (HiveTypes.isText(type.shape())) {
      textColumns.addColumn(field, file, reason);
    }
    // The next file may well settle its own numbers.
    if (known == null && (mark != null || !cells.isUnsettled())) {
      guessed.put(name, type);
    }
    return type;
  }
}
