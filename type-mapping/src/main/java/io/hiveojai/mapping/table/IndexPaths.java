package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Excerpt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ojai.Value.Type;

/**
 * Reads a list of paths to index, and finds the fields that they mean in a Hive table. A path is a
 * list of keys. Every refusal is an {@link IllegalArgumentException} with the reason.
 */
public final class IndexPaths {
  /** Each index adds to the work of every write. */
  private static final int MOST_INDEXES = 16;

  /** A key in backticks or double quotes, or an escaped character. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)`(?:[^`\\\\]|\\\\.)*+`|\"(?:[^\"\\\\]|\\\\.)*+\"|\\\\.");

  /** The text up to a comma that is neither quoted nor escaped. */
  private static final Pattern ENTRY = Pattern.compile("(?:" + QUOTED.pattern() + "|[^,])*+");

  /** What a user may type in place of a comma. */
  private static final Pattern SEPARATOR = Pattern.compile("[\\s;]");

  private IndexPaths() {}

  /** Takes paths that are separated by commas. Blank text is an empty list. */
  public static List<List<String>> parse(String text) {
    List<List<String>> paths =
        entriesOf(text).stream().map(IndexPaths::keysOf).collect(Collectors.toList());
    if (paths.size() > MOST_INDEXES) {
      throw new IllegalArgumentException(
          "it has " + paths.size() + " paths, and the limit is " + MOST_INDEXES + ".");
    }
    return checked(paths);
  }

  /** Spells paths so that {@link #parse} reads them back. */
  public static String spell(List<List<String>> paths) {
    return paths.stream().map(FieldNames::spell).collect(Collectors.joining(","));
  }

  /**
   * Returns the fields that the paths mean, in the letter case in which the table reads and writes
   * them. A path means the field that it spells if a column shows that field. Otherwise, if it
   * starts with a column's name, it means that column's field. Any other path stays as it is.
   */
  public static List<List<String>> resolve(List<List<String>> paths, TableMapping table) {
    return checked(
        paths.stream().map(path -> resolveOne(path, table)).collect(Collectors.toList()));
  }

  /**
   * Refuses a path of the list that no column shows and that looks like a slip, because its index
   * would silently serve no query. The resolved paths in {@code accepted} are not checked.
   */
  public static void refuseSlips(String text, TableMapping table, List<List<String>> accepted) {
    DeclaredKeys top = DeclaredKeys.of(table);
    for (String entry : entriesOf(text)) {
      List<String> path = resolveOne(keysOf(entry), table);
      if (!accepted.contains(path)) {
        refuseSlip(entry, path, top);
      }
    }
  }

  private static void refuseSlip(String entry, List<String> path, DeclaredKeys top) {
    boolean bare = SEPARATOR.matcher(QUOTED.matcher(entry).replaceAll("")).find();
    DeclaredKeys place = top;
    for (int i = 0; i < path.size(); i++) {
      DeclaredKeys named = place == null ? null : place.named(path.get(i));
      if (named == null && bare && SEPARATOR.matcher(path.get(i)).find()) {
        throw new IllegalArgumentException(
            Excerpt.quoted(entry)
                + " has a key with a space or a semicolon. Separate paths with commas, or put that"
                + " key in backticks.");
      }
      if (named == null && place != null && place.mapValues() == null) {
        refuseUndeclared(path, i, place);
      }
      place = named == null && place != null ? place.mapValues() : named;
    }
  }

  private static void refuseUndeclared(List<String> path, int step, DeclaredKeys place) {
    Optional<String> key = place.meantBy(path.get(step));
    if (key.isPresent()) {
      List<String> meant = new ArrayList<>(path);
      meant.set(step, key.get());
      throw refusal(
          path,
          String.format(
              "names no column. Did you mean %s? If not, give the field a column first.",
              FieldNames.spell(meant)));
    }
    if (place.scalarColumn() != null) {
      throw refusal(
          path,
          String.format(
              "leads below %s, which the column %s reads as one value. If the documents have"
                  + " objects there, first give this field a column with 'ojai.path.<column>'.",
              FieldNames.spell(path.subList(0, step)), place.scalarColumn()));
    }
  }

  private static List<String> entriesOf(String text) {
    List<String> entries = new ArrayList<>();
    if (!text.trim().isEmpty()) {
      Matcher entry = ENTRY.matcher(text);
      for (int at = 0; at <= text.length() && entry.find(at); at = entry.end() + 1) {
        entries.add(entry.group().trim());
      }
    }
    return entries;
  }

  private static List<String> keysOf(String text) {
    if (text.contains("[]") && !text.matches("(?s).*[`\"\\\\].*")) {
      throw intoArray(text);
    }
    List<String> keys = new ArrayList<>();
    for (Object step : FieldPath.parse(text).steps()) {
      if (!(step instanceof String)) {
        throw intoArray(text);
      }
      keys.add((String) step);
    }
    return keys;
  }

  private static List<List<String>> checked(List<List<String>> paths) {
    Set<List<String>> seen = new HashSet<>();
    for (List<String> path : paths) {
      if (path.get(0).equals(FieldNames.ID)) {
        throw new IllegalArgumentException("it names the id, which needs no index. Leave it out.");
      }
      if (!seen.add(folded(path))) {
        throw refusal(path, "is named twice. Keep one of them.");
      }
    }
    return paths;
  }

  private static List<String> resolveOne(List<String> path, TableMapping table) {
    Optional<Column> showing =
        table.columns().stream()
            .filter(column -> startsWith(folded(path), folded(column.keys())))
            .max(
                Comparator.<Column>comparingInt(column -> column.keys().size())
                    .thenComparing(column -> startsWith(path, column.keys())));
    if (showing.isPresent()) {
      return within(showing.get(), path, showing.get().keys().size());
    }
    for (Column column : table.columns()) {
      if (column.name().equals(FieldNames.fold(path.get(0)))) {
        if (!column.path().isPresent()) {
          throw refusal(path, "starts with the column that holds the rest. Name the field itself.");
        }
        if (column.keys().isEmpty()) {
          throw intoArray(column.path().get().toString());
        }
        return within(column, path, 1);
      }
    }
    return path;
  }

  /** Follows the keys of the path from {@code first} on, which lead into the column. */
  private static List<String> within(Column column, List<String> path, int first) {
    List<String> keys = column.keys();
    Shape shape = column.shape();
    for (int i = first; i < path.size(); i++) {
      if (shape.type() == Type.ARRAY) {
        throw intoArray(FieldNames.spell(path));
      }
      List<String> member = shape.follow(Collections.singletonList(path.get(i)));
      if (member != null && !member.isEmpty()) {
        keys.addAll(member);
        shape = shape.at(member);
      } else if (shape.type() == Type.MAP && !shape.isStruct()) {
        keys.add(path.get(i));
        shape = shape.content();
      } else {
        // The table does not declare this value, so nothing is known of it.
        keys.addAll(path.subList(i, path.size()));
        return keys;
      }
    }
    if (shape.type() == Type.ARRAY) {
      throw intoArray(FieldNames.spell(path));
    }
    if (shape.type() == Type.MAP) {
      throw refusal(path, "is a struct or a map. Name a value in it, as ship.zone does.");
    }
    return keys;
  }

  private static boolean startsWith(List<String> path, List<String> start) {
    return !start.isEmpty() && Collections.indexOfSubList(path, start) == 0;
  }

  private static List<String> folded(List<String> path) {
    return path.stream().map(FieldNames::fold).collect(Collectors.toList());
  }

  private static IllegalArgumentException intoArray(String path) {
    return new IllegalArgumentException(
        Excerpt.quoted(path) + " leads into an array, and an index cannot hold its elements.");
  }

  private static IllegalArgumentException refusal(List<String> path, String reason) {
    return new IllegalArgumentException(Excerpt.quoted(FieldNames.spell(path)) + " " + reason);
  }
}
