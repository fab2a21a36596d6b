package io.hiveojai.cli.schema;

import io.hiveojai.cli.csv.types.CellPatterns;
import io.hiveojai.document.schema.ScalarStatistics;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Excerpt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ojai.Value.Type;

/**
 * Chooses the scalar type that reads all values at one path, and orders them by their meaning.
 * STRING reads anything, but orders 10 before 9, so it is the last resort.
 */
final class ScalarTypeChooser {
  private static final Set<Type> TIMES = Set.of(Type.DATE, Type.TIMESTAMP);
  private static final int DIGITS_OF_A_DOUBLE = 15;
  private static final int WHOLE_DIGITS_OF_A_DOUBLE = 308;

  /** Spare digits to leave, because Hive's sum is NULL if it overflows its DECIMAL. */
  private static final int DIGITS_FOR_A_SUM = 6;

  private final SchemaInference values;
  private final ScalarStatistics details;
  private final String path;
  private final FallbackReport fallbacks;

  ScalarTypeChooser(SchemaInference values, String path, FallbackReport fallbacks) {
    this.values = values;
    this.path = path;
    this.fallbacks = fallbacks;
    details = values.details();
  }

  Shape choose() {
    TreeSet<Type> types = new TreeSet<>(values.types().keySet());
    if (types.isEmpty()) {
      return string("it has no value but null or an empty array or object", "");
    }
    boolean onlyText = types.remove(Type.STRING) && types.isEmpty();
    types.addAll(details.spelled());
    if (!types.isEmpty() && TIMES.containsAll(types)) {
      return Shape.of(types.contains(Type.TIMESTAMP) ? Type.TIMESTAMP : Type.DATE);
    }
    if (onlyText) {
      return text(types);
    }
    if (types.stream().allMatch(Type::isNumeric)) {
      return number(types);
    }
    if (types.size() > 1 || !types.first().isScalar()) {
      String first = details.firstText();
      return first != null && CellPatterns.isPlaceholder(first)
          ? string(
              "it has placeholders, which read as NULL in a column of another type under"
                  + " 'ojai.on.error'='null'",
              Excerpt.quoted(first))
          : string("it has mixed types", counts());
    }
    return types.first() == Type.TIME
        ? string("Hive has no type for a time of day", "")
        : Shape.of(types.first());
  }

  /** Digits in quotes stay text, as ids and postal codes are written so. */
  private Shape text(Set<Type> spelled) {
    String first = details.firstText();
    if (first != null && CellPatterns.isLocalDate(first)) {
      return string(
          "its dates need a pattern in the table property timestamp.formats",
          Excerpt.quoted(first));
    }
    if (spelled.stream().anyMatch(TIMES::contains)) {
      return string("it has ISO times, and other text", first == null ? "" : Excerpt.quoted(first));
    }
    if (first == null && spelled.contains(Type.DECIMAL)) {
      return string("its numbers are all written as text", "");
    }
    return Shape.of(Type.STRING);
  }

  private Shape number(SortedSet<Type> types) {
    boolean floating = types.contains(Type.FLOAT) || types.contains(Type.DOUBLE);
    if (floating ? types.size() == 1 : !types.contains(Type.DECIMAL)) {
      return Shape.of(types.last());
    }
    // DOUBLE holds every double, so only the digits of the other numbers count here.
    boolean hasText = values.types().containsKey(Type.STRING);
    int longest =
        Math.max(
            values.wholeDigits() + values.scale(),
            hasText ? details.wholeDigits() + details.scale() : 0);
    if (floating && longest <= DIGITS_OF_A_DOUBLE) {
      return Shape.of(Type.DOUBLE);
    }
    int whole = Math.max(1, Math.max(values.wholeDigits(), details.wholeDigits()));
    int scale = Math.max(values.scale(), details.scale());
    Shape decimal = Shape.decimalHolding(whole, scale);
    // Hive rounds a product or a quotient of the widest DECIMAL to six places.
    if (floating && whole <= DIGITS_OF_A_DOUBLE && !decimal.hasSmallDigits()) {
      fallbacks.add(
          path, "is declared as DOUBLE, which rounds", "it has doubles and longer fractions");
      return Shape.of(Type.DOUBLE);
    }
    int room = floating ? DIGITS_FOR_A_SUM : 0;
    if (!details.hasNonFinite() && whole + scale + room <= Shape.MOST_DIGITS) {
      return decimal;
    }
    if (values.wholeDigits() > WHOLE_DIGITS_OF_A_DOUBLE) {
      return string("it has a number that is too large for a DOUBLE", "");
    }
    fallbacks.add(path, "is declared as DOUBLE, which rounds", "no DECIMAL holds all its numbers");
    return Shape.of(Type.DOUBLE);
  }

  private String counts() {
    return values.types().entrySet().stream()
        .map(seen -> seen.getValue() + " " + seen.getKey())
        .collect(Collectors.joining(", "));
  }

  private Shape string(String cause, String evidence) {
    fallbacks.add(path, FallbackReport.STRING, cause, evidence);
    return Shape.of(Type.STRING);
  }
}
