package io.hiveojai.document.schema;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.FieldNames;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * The form that a table declares for a field, or that the values of a column have. A store keeps a
 * value of any other form just as faithfully.
 */
public final class Shape {
  /** The greatest precision of a decimal column. */
  public static final int MOST_DIGITS = 38;

  private final Type type;
  private final int precision;
  private final int scale;
  private final @Nullable Shape content;
  private final Map<String, Shape> members;

  private Shape(
      Type type, int precision, int scale, @Nullable Shape content, Map<String, Shape> members) {
    this.type = type;
    this.precision = precision;
    this.scale = scale;
    this.content = content;
    this.members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
  }

  /** A scalar other than a decimal. */
  public static Shape of(Type type) {
    return new Shape(type, 0, 0, null, Collections.emptyMap());
  }

  public static Shape decimal(int precision, int scale) {
    return new Shape(Type.DECIMAL, precision, scale, null, Collections.emptyMap());
  }

  /** A decimal for values of so many digits, with room for larger ones where it can. */
  public static Shape decimalHolding(int wholeDigits, int scale) {
    return decimal(
        wholeDigits + scale <= DIGITS_IN_A_LONG ? DIGITS_IN_A_LONG : MOST_DIGITS,
        Math.min(scale, MOST_DIGITS));
  }

  public static Shape arrayOf(Shape element) {
    return new Shape(Type.ARRAY, 0, 0, element, Collections.emptyMap());
  }

  /** A map whose keys are data. */
  public static Shape mapOf(Shape value) {
    return new Shape(Type.MAP, 0, 0, value, Collections.emptyMap());
  }

  /** A map whose keys are known in advance. */
  public static Shape struct(Map<String, Shape> members) {
    return new Shape(Type.MAP, 0, 0, null, members);
  }

  public Type type() {
    return type;
  }

  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  /** The highest digits that a decimal of this precision can have, as far as a long holds them. */
  public static long largestDigits(int precision) {
    return precision > DIGITS_IN_A_LONG
        ? Long.MAX_VALUE
        : BigInteger.TEN.pow(precision).longValue() - 1;
  }

  public boolean isInteger() {
    return type == Type.BYTE || type == Type.SHORT || type == Type.INT || type == Type.LONG;
  }

  public boolean isStruct() {
    return type == Type.MAP && content == null;
  }

  /** The shape of an array's elements or of a map's values. */
  public Shape content() {
    return Objects.requireNonNull(content);
  }

  public Map<String, Shape> members() {
    return members;
  }

  /**
   * Follows a path through structs, in any letter case, and returns the members' names as this
   * shape spells them. The result is shorter than the path if it meets a value that is not a
   * struct, or a step that two members match. It is null if no member matches a step.
   */
  public @Nullable List<String> follow(List<String> path) {
    List<String> names = new ArrayList<>();
    for (Shape shape = this; names.size() < path.size() && shape.isStruct(); shape = at(names)) {
      String key = FieldNames.fold(path.get(names.size()));
      List<String> alike = new ArrayList<>(shape.members.keySet());
      alike.removeIf(name -> !FieldNames.fold(name).equals(key));
      if (alike.size() != 1) {
        return alike.isEmpty() ? null : names;
      }
      names.add(alike.get(0));
    }
    return names;
  }

  /** The shape at a path that {@link #follow} gave. */
  public Shape at(List<String> names) {
    return names.isEmpty()
        ? this
        : Objects.requireNonNull(members.get(names.get(0))).at(names.subList(1, names.size()));
  }

  /** False only for a decimal of more than 18 digits, whose digits may not fit a long. */
  public boolean hasSmallDigits() {
    return precision <= DIGITS_IN_A_LONG;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape && parts().equals(((Shape) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(type, precision, scale, content, members);
  }
}
