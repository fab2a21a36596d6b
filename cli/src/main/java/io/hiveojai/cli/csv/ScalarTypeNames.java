package io.hiveojai.cli.csv;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ojai.Value.Type;

/** Hive's names for the scalar types. */
public final class ScalarTypeNames {
  private static final Map<Type, String> RENAMED =
      Map.of(Type.BYTE, "tinyint", Type.SHORT, "smallint", Type.LONG, "bigint");
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,2})(?:,(\\d{1,2}))?\\)");

  private ScalarTypeNames() {}

  /** The type that reads a scalar of this shape. */
  public static String nameOf(Shape shape) {
    if (shape.type() == Type.DECIMAL) {
      return "decimal(" + shape.precision() + "," + shape.scale() + ")";
    }
    if (isText(shape)) {
      return shape.type() == Type.INTERVAL ? "bigint" : "string";
    }
    return RENAMED.getOrDefault(shape.type(), FieldNames.fold(shape.type().name()));
  }

  /** Whether a cell can only be text in a column of this shape. */
  public static boolean isText(Shape shape) {
    return List.of(Type.NULL, Type.STRING, Type.TIME, Type.INTERVAL, Type.MAP, Type.ARRAY)
        .contains(shape.type());
  }

  /** Takes OJAI's names too. Throws {@link IllegalArgumentException} for any other text. */
  static Shape parse(String given) {
    String name = FieldNames.fold(given).replace(" ", "");
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int digits = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(Objects.toString(decimal.group(2), "0"));
      if (digits > 0 && digits <= Shape.MOST_DIGITS && scale <= digits) {
        return Shape.decimal(digits, scale);
      }
    }
    for (Type type : Type.values()) {
      Shape shape = Shape.of(type);
      boolean allowed = type == Type.STRING || !(isText(shape) || type == Type.DECIMAL);
      if (allowed && (nameOf(shape).equals(name) || type.name().equalsIgnoreCase(name))) {
        return shape;
      }
    }
    throw new IllegalArgumentException(
        Excerpt.quoted(given)
            + " is none of string, boolean, tinyint, smallint, int, bigint, float, double,"
            + " decimal(P,S), date, timestamp and binary");
  }
}
