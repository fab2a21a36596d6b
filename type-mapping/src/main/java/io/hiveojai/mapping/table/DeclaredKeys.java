package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** A place in a table's documents, with the keys that the columns and their members give it. */
final class DeclaredKeys {
  /** By their keys in lower case. */
  private final Map<String, DeclaredKeys> children = new LinkedHashMap<>();

  private final String spelling;
  private @Nullable DeclaredKeys mapValues;
  private @Nullable String scalarColumn;

  private DeclaredKeys(String spelling) {
    this.spelling = spelling;
  }

  /** The top level of the documents. */
  static DeclaredKeys of(TableMapping table) {
    DeclaredKeys top = new DeclaredKeys("");
    for (Column column : table.columns()) {
      DeclaredKeys place = top;
      List<String> keys = column.leadingKeys();
      // The id's key is left out, or a field such as uid would look like a misspelling of it.
      if (keys.indexOf(FieldNames.ID) != 0) {
        for (String key : keys) {
          place = place.add(key);
        }
        if (!column.keys().isEmpty()) {
          place.declare(column.shape(), column.name());
        }
      }
    }
    for (Column column : table.columns()) {
      top.children.putIfAbsent(column.name(), new DeclaredKeys(column.name()));
    }
    return top;
  }

  /** The place under a key that the table names, in any letter case. */
  @Nullable DeclaredKeys named(String key) {
    return children.get(FieldNames.fold(key));
  }

  /** The place under any key, if this is a MAP. */
  @Nullable DeclaredKeys mapValues() {
    return mapValues;
  }

  /** The column that reads this place as a single value, if any. */
  @Nullable String scalarColumn() {
    return scalarColumn;
  }

  /** The named key of which this one looks like a misspelling. */
  Optional<String> meantBy(String key) {
    String typed = FieldNames.fold(key);
    return Optional.of(children)
        .filter(named -> !named.isEmpty())
        .map(
            named ->
                named.keySet().stream()
                    .filter(name -> Suggestions.isSwap(typed, name))
                    .findAny()
                    .orElse(Suggestions.nearest(key, named.keySet())))
        .filter(nearest -> Suggestions.isSlip(typed, nearest) || Suggestions.isSwap(typed, nearest))
        .map(children::get)
        .map(place -> place.spelling);
  }

  private DeclaredKeys add(String key) {
    return children.computeIfAbsent(FieldNames.fold(key), folded -> new DeclaredKeys(key));
  }

  private void declare(Shape shape, String column) {
    if (shape.isStruct()) {
      shape.members().forEach((key, member) -> add(key).declare(member, column));
    } else if (shape.type() == Type.MAP) {
      mapValues = mapValues == null ? new DeclaredKeys("") : mapValues;
      mapValues.declare(shape.content(), column);
    } else {
      scalarColumn = column;
    }
  }
}
