package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The declaration of one table property: its spellings, its check and its default. */
public final class Property<T> {
  private final List<String> spellings;
  private final Function<String, T> parser;
  private final @Nullable T fallback;

  private Property(List<String> spellings, Function<String, T> parser, @Nullable T fallback) {
    this.spellings = Collections.unmodifiableList(spellings);
    this.parser = parser;
    this.fallback = fallback;
  }

  /**
   * A property with no default. The parser refuses a value with an {@link IllegalArgumentException}
   * whose message says what is expected.
   */
  public static <T> Property<T> of(Function<String, T> parser, String... spellings) {
    return new Property<>(Arrays.asList(spellings), parser, null);
  }

  /** One property for each column, named by the prefix and the column. */
  static <T> Property<T> family(String prefix, Function<String, T> parser) {
    return of(parser, prefix);
  }

  /** Hive's own SerDes read a misspelt boolean as false; this refuses it. */
  public static Property<Boolean> flag(String name, boolean fallback) {
    Property<Flag> words = choice(name, Flag.FALSE);
    return of(text -> words.parse(text) == Flag.TRUE, name).withDefault(fallback);
  }

  /** A property whose values are the names of an enum's constants, in any letter case. */
  public static <E extends Enum<E>> Property<E> choice(String name, E fallback) {
    List<E> constants = Arrays.asList(fallback.getDeclaringClass().getEnumConstants());
    List<String> words =
        constants.stream().map(e -> FieldNames.fold(e.name())).collect(Collectors.toList());
    Function<String, E> parser =
        text -> {
          int index = words.indexOf(FieldNames.fold(text.trim()));
          if (index < 0) {
            throw new IllegalArgumentException(
                Excerpt.quoted(text)
                    + " is none of '"
                    + String.join("', '", words)
                    + "'. Did you mean '"
                    + Suggestions.nearest(text, words)
                    + "'?");
          }
          return constants.get(index);
        };
    return new Property<>(Collections.singletonList(name), parser, fallback);
  }

  Property<T> withDefault(T value) {
    return new Property<>(spellings, parser, value);
  }

  /** Whether a table's property of this name is this one, or one of this family. */
  public boolean owns(String key) {
    return name().endsWith(".") ? FieldNames.fold(key).startsWith(name()) : spellings.contains(key);
  }

  public String name() {
    return spellings.get(0);
  }

  public List<String> spellings() {
    return spellings;
  }

  /** Throws {@link IllegalArgumentException} with the reason if the value is not valid. */
  public T parse(String text) {
    return parser.apply(text);
  }

  @Nullable T fallback() {
    return fallback;
  }

  private enum Flag {
    TRUE,
    FALSE
  }
}
