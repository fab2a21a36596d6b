package io.hiveojai.cli.csv.types;

import io.hiveojai.document.schema.Shape;
import org.ojai.Value.Type;

/** The field that a CSV column fills, and the type in which its cells are stored. */
record CsvColumnType(String field, Shape shape, Origin origin) {
  private static final int DIGITS_OF_A_FLOAT = 6;

  /** Who chose the type, which decides what becomes of a cell that is not of it. */
  enum Origin {
    /** Given with --columns. A cell that cannot be converted makes a bad record. */
    USER,
    /** Taken from the table. A cell is converted only if that keeps its value. */
    TABLE,
    /** Inferred from the cells. A cell is converted only if that keeps its digits. */
    GUESS
  }

  boolean isTime() {
    return shape.type() == Type.DATE || shape.type() == Type.TIMESTAMP;
  }

  boolean keeps(NumberCellParser number) {
    int scale = number.scale();
    return switch (shape.type()) {
      case FLOAT -> !number.hasExponent() && number.digits() <= DIGITS_OF_A_FLOAT;
      case DOUBLE -> (origin == Origin.TABLE || !number.hasTrailingZero()) && number.fitsDouble();
      case DECIMAL ->
          !number.hasExponent()
              && number.digits() - scale <= shape.precision() - shape.scale()
              // Storing 1.1 as 1.10 would change it if it is a version number.
              && ((origin == Origin.TABLE || number.isLocalized())
                  ? scale <= shape.scale()
                  : scale == 0 || scale == shape.scale());
      default -> number.fitsLong();
    };
  }

  boolean keeps(Type cell) {
    return cell == shape.type() || (origin == Origin.TABLE && cell == Type.DATE && isTime());
  }
}
