package io.hiveojai.document.projection;

import io.hiveojai.document.FieldNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a reader needs, in any letter case and at any depth. A path leads through an
 * array to the fields of its elements. A store may deliver other fields too.
 */
public final class Projection {
  public static final Projection ALL = new Projection(null);

  /** By folded name. */
  private final @Nullable Map<String, Projection> fields;

  private Projection(@Nullable Map<String, Projection> fields) {
    this.fields = fields;
  }

  /** The values at these paths of keys, each whole. */
  public static Projection of(Collection<List<String>> paths) {
    Map<String, List<List<String>>> below = new HashMap<>();
    for (List<String> path : paths) {
      if (path.isEmpty()) {
        return ALL;
      }
      below
          .computeIfAbsent(FieldNames.fold(path.get(0)), key -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    Map<String, Projection> fields = new HashMap<>();
    below.forEach((key, rest) -> fields.put(key, of(rest)));
    return new Projection(fields);
  }

  /** This projection, and the values at these paths too. */
  public Projection with(Collection<List<String>> more) {
    List<List<String>> all = paths();
    all.addAll(more);
    return of(all);
  }

  /** The paths from which {@link #of} makes this projection. */
  public List<List<String>> paths() {
    List<List<String>> paths = new ArrayList<>();
    if (fields == null) {
      paths.add(new ArrayList<>());
    } else {
      fields.forEach(
          (key, below) -> {
            for (List<String> path : below.paths()) {
              path.add(0, key);
              paths.add(path);
            }
          });
    }
    return paths;
  }

  /** Whether it needs nothing, or only the id. */
  public boolean needsNoField() {
    return fields != null && fields.keySet().stream().allMatch(FieldNames.ID::equals);
  }

  /** Whether it needs only some members of a field. */
  boolean isNested() {
    return fields != null && fields.values().stream().anyMatch(below -> below.fields != null);
  }

  /** What is needed of a field's value; null if the field is not needed. */
  public @Nullable Projection within(String field) {
    return fields == null ? ALL : fields.get(FieldNames.fold(field));
  }
}
