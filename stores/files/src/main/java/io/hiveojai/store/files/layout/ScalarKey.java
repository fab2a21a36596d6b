package io.hiveojai.store.files.layout;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import org.ojai.Value;
import org.ojai.Value.Type;

/**
 * A number for each shape that a scalar's column can have. It is OJAI's type code, but a decimal
 * has one for each scale, and others if its digits do not fit a long.
 */
public final class ScalarKey {
  /** For a decimal whose scale no column can have. */
  public static final int NONE = 0;

  private static final int SMALL_DECIMALS = Value.TYPE_CODE_ARRAY + 1;
  private static final int LARGE_DECIMALS = SMALL_DECIMALS + Shape.MOST_DIGITS + 1;

  /** Every key, and every type code, is below this. */
  public static final int LIMIT = LARGE_DECIMALS + Shape.MOST_DIGITS + 1;

  private ScalarKey() {}

  /** The key of the value that starts here, or else its type code. The cursor does not move. */
  public static int at(DocumentDecoder in) {
    int start = in.position();
    int code = in.bytes()[start];
    if (code != Value.TYPE_CODE_DECIMAL) {
      return code;
    }
    long scale = in.seek(start + 1).readSigned();
    int first = in.readDigitsAreSmall() ? SMALL_DECIMALS : LARGE_DECIMALS;
    in.seek(start);
    return scale < 0 || scale > Shape.MOST_DIGITS ? NONE : first + (int) scale;
  }

  public static int of(Shape shape) {
    return shape.type() == Type.DECIMAL
        ? shape.scale() + (shape.hasSmallDigits() ? SMALL_DECIMALS : LARGE_DECIMALS)
        : shape.type().getCode();
  }

  static Shape shapeOf(int key) {
    if (key < SMALL_DECIMALS) {
      return Shape.of(Type.valueOf(key));
    }
    return key < LARGE_DECIMALS
        ? Shape.decimal(DIGITS_IN_A_LONG, key - SMALL_DECIMALS)
        : Shape.decimal(Shape.MOST_DIGITS, key - LARGE_DECIMALS);
  }
}
