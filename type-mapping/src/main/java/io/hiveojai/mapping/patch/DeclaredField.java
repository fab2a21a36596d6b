package io.hiveojai.mapping.patch;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a Hive table declares about one path in its documents. The instances form a tree. */
final class DeclaredField {
  private static final DeclaredField UNDECLARED = new DeclaredField(null);

  /**
   * The shape of a column's value, or of a part of it. Null for a map or an array that only lies on
   * the way to columns, as {@code ship} does for a column with the path {@code ship.zone}.
   */
  private final @Nullable Shape shape;

  private final Map<Object, DeclaredField> steps = new LinkedHashMap<>();
  private boolean cleared;

  private DeclaredField(@Nullable Shape shape) {
    this.shape = shape;
  }

  /** Returns the root of the tree, which stands for the document itself. */
  static DeclaredField of(TableMapping table, BitSet cleared) {
    DeclaredField root = new DeclaredField(null);
    for (Column column : table.columns()) {
      column
          .path()
          .ifPresent(path -> root.add(path.steps(), column.shape(), cleared.get(column.index())));
    }
    return root;
  }

  private void add(List<Object> path, Shape leaf, boolean isCleared) {
    cleared |= isCleared;
    if (!path.isEmpty()) {
      steps
          .computeIfAbsent(path.get(0), step -> new DeclaredField(path.size() == 1 ? leaf : null))
          .add(path.subList(1, path.size()), leaf, isCleared);
    }
  }

  /** The child at a String key or an Integer index. */
  DeclaredField below(Object step) {
    if (shape == null || shape.type().isScalar()) {
      return steps.getOrDefault(step, UNDECLARED);
    }
    Shape inner = shape.isStruct() ? shape.members().get(step.toString()) : shape.content();
    return inner == null ? UNDECLARED : new DeclaredField(inner);
  }

  /** The steps that columns' paths take from here. */
  Set<Object> steps() {
    return steps.keySet();
  }

  /** Whether columns' paths lead through this value. It is then never replaced as a whole. */
  boolean isOnPaths() {
    return !steps.isEmpty();
  }

  boolean isIndexed() {
    return isOnPaths() && steps.keySet().iterator().next() instanceof Integer;
  }

  /** Whether the keys here are names of columns or struct members, and not the keys of a MAP. */
  boolean hasMembers() {
    return isOnPaths() || (shape != null && shape.isStruct());
  }

  /** Whether a key here is a name that the table reads in any letter case. */
  boolean declares(String key) {
    return steps.containsKey(key) || (shape != null && shape.members().containsKey(key));
  }

  /** Whether the statement assigns a literal NULL to this path, or to one below it. */
  boolean isCleared() {
    return cleared;
  }
}
