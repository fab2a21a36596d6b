package io.hiveojai.cli.schema;

import io.hiveojai.cli.csv.ScalarTypeNames;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.SchemaInference;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** The Hive columns that can read every document that a {@link SchemaInference} has seen. */
public final class InferredColumns {
  private static final int LONGEST_NAME = 120;

  /** Hive's metastore takes no more in a column's type by default. */
  private static final int LONGEST_TYPE = 2000;

  /** A column's name, the key of its field and its type. */
  record Column(String name, String key, String type) {}

  final List<Column> all = new ArrayList<>();

  private final FallbackReport fallbacks = new FallbackReport();

  /** The spellings of each struct member's key, by the name that Hive folds them to. */
  private final Map<String, Set<String>> memberKeys = new LinkedHashMap<>();

  /** The key of each struct member that Hive would otherwise write in lower case. */
  final Map<String, String> memberMappings = new LinkedHashMap<>();

  /** The id's key is null for a table that has no id. No column gets a partition key's name. */
  public InferredColumns(
      SchemaInference documents, @Nullable String idKey, List<String> partitionKeys) {
    Set<String> reserved = partitionKeys.stream().map(FieldNames::fold).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>(reserved);
    Map<String, SchemaInference> fields = documents.members();
    fields.keySet().stream().filter(key -> key.equals(nameOf(key))).forEach(taken::add);
    fields.forEach(
        (key, values) -> {
          String name = nameOf(key);
          for (int n = 2; (!name.equals(key) || reserved.contains(name)) && !taken.add(name); n++) {
            name = nameOf(key) + "_" + n;
          }
          all.add(
              new Column(name, key, key.equals(idKey) ? idType(values) : columnType(values, key)));
        });
    memberKeys.forEach(this::mapMember);
    String unlisted = documents.firstUnlistedKey();
    if (unlisted != null) {
      fallbacks.add(
          unlisted,
          "is left out, as are all that first appear after it",
          "only the first " + all.size() + " fields get a column");
    }
  }

  /** Tells the user which fields fell back to STRING, are rounded or are left out. */
  public List<String> notes() {
    return fallbacks.report();
  }

  static String nameOf(String key) {
    String plain =
        Normalizer.normalize(FieldNames.fold(key), Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replace("ß", "ss")
            .replaceAll("\\W+", "_");
    return plain.replace("_", "").isEmpty()
        ? "field"
        : plain.substring(0, Math.min(LONGEST_NAME, plain.length()));
  }

  private static String idType(SchemaInference ids) {
    return ids.types().containsKey(Type.BINARY) ? "BINARY" : "STRING";
  }

  private String columnType(SchemaInference values, String key) {
    String type = typeOf(values, key);
    if (type.length() <= LONGEST_TYPE) {
      return type;
    }
    fallbacks.forgetWithin(key);
    fallbacks.add(
        key,
        FallbackReport.STRING,
        "the type would be longer than the " + LONGEST_TYPE + " characters that a metastore takes");
    return "STRING";
  }

  private String typeOf(SchemaInference values, String path) {
    Set<Type> types = values.types().keySet();
    if (types.equals(Set.of(Type.ARRAY))) {
      return "ARRAY<" + typeOf(values.elements(), path + "[]") + ">";
    }
    if (types.equals(Set.of(Type.MAP))) {
      return mapOf(values, path);
    }
    return ScalarTypeNames.nameOf(new ScalarTypeChooser(values, path, fallbacks).choose())
        .toUpperCase(Locale.ROOT);
  }

  /** Returns a STRUCT if the keys are words that differ in more than case, and else a MAP. */
  private String mapOf(SchemaInference maps, String path) {
    Set<String> keys = maps.members().keySet();
    if (maps.hasDataKeys()
        || !keys.stream().allMatch(key -> key.matches("\\w+"))
        || keys.stream().map(FieldNames::fold).distinct().count() < keys.size()) {
      return "MAP<STRING, " + typeOf(maps.values(), path + ".*") + ">";
    }
    StringJoiner struct = new StringJoiner(", ", "STRUCT<", ">");
    maps.members()
        .forEach(
            (key, member) -> {
              memberKeys.computeIfAbsent(FieldNames.fold(key), name -> new TreeSet<>()).add(key);
              struct.add("`" + key + "`: " + typeOf(member, path + "." + key));
            });
    return struct.toString();
  }

  /** Maps a member to its key, if it can: a mapping affects all members and columns of a name. */
  private void mapMember(String name, Set<String> keys) {
    boolean isColumn = all.stream().anyMatch(column -> column.name().equals(name));
    String declared = "`" + keys.iterator().next() + "`:";
    if (keys.equals(Set.of(name))
        || all.stream().noneMatch(column -> column.type().contains(declared))) {
      return;
    }
    if (keys.size() == 1 && !isColumn) {
      memberMappings.put(name, keys.iterator().next());
    } else {
      fallbacks.add(
          keys.iterator().next(),
          "is read in any struct, but written in lower case",
          "a column or another member has the same name in Hive");
    }
  }
}
