package io.hiveojai.cli.load;

import io.hiveojai.document.schema.Shape;
import org.ojai.Value.Type;

/** The field that a CSV column fills, and the type in which its cells are stored. */
record ColumnType(String field, Shape shape, Origin origin) {
  private static final int DIGITS_OF_A_FLOAT = 6;

  /** Who chose the type, which decides what becomes of a cell that is not of it. */
  enum Origin {
    /** The cell is converted, or is a fault. */
    USER,
    /** The cell gets the type if that keeps its value. */
    TABLE,
    /** The cell gets the type if that keeps its digits. */
    GUESS
  }

  boolean isTime() {
    return shape.type() == Type.DATE || shape.type() == Type.TIMESTAMP;
  }

  boolean keeps(NumberCell number) {
    int scale = number.scale();
    return switch (shape.type()) {
      case FLOAT -> !number.hasExponent() && number.digits() <= DIGITS_OF_A_FLOAT;
      case DOUBLE -> (origin == Origin.TABLE || !number.isPadded()) && number.fitsDouble();
      case DECIMAL ->
          !number.hasExponent()
              && number.digits() - scale <= shape.precision() - shape.scale()
              // 1.1 may be a version, which 1.10 is not.
              && ((origin == Origin.TABLE || number.isRespelled())
                  ? scale <= shape.scale()
                  : scale == 0 || scale == shape.scale());
      default -> number.fitsLong();
    };
  }

  boolean keeps(Spelling spelling) {
    return switch (shape.type()) {
      case BOOLEAN -> spelling == Spelling.BOOLEAN;
      case DATE -> spelling == Spelling.DATE;
      case TIMESTAMP ->
          spelling == Spelling.TIMESTAMP || (origin == Origin.TABLE && spelling == Spelling.DATE);
      default -> false;
    };
  }
}
