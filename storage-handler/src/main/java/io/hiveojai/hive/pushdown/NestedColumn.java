package io.hiveojai.hive.pushdown;

import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A column, or a struct member at any depth in it. */
final class NestedColumn {
  final Column column;
  final List<String> members;

  private NestedColumn(Column column, List<String> members) {
    this.column = column;
    this.members = members;
  }

  /** Finds the column for the lower-case name of a column, followed by those of members. */
  static Optional<NestedColumn> of(List<String> names, TableMapping table) {
    return table.columns().stream()
        .filter(column -> column.name().equals(names.get(0)))
        .findAny()
        .map(column -> new NestedColumn(column, names.subList(1, names.size())));
  }

  /** The keys of the smallest field that holds all of this. Empty for the rest column. */
  List<String> path() {
    List<String> path = new ArrayList<>(column.leadingKeys());
    if (!column.keys().isEmpty()) {
      path.addAll(members);
    }
    return path;
  }
}
