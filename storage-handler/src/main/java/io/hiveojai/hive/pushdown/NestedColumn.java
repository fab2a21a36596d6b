package io.hiveojai.hive.pushdown;

import io.hiveojai.document.FieldNames;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;

/** A column, or a struct member at any depth in it. */
public final class NestedColumn {
  public final Column column;
  public final List<String> members;

  public NestedColumn(Column column, List<String> members) {
    this.column = column;
    this.members = members;
  }

  /** Empty unless the expression is a name such as {@code ship.zone}. */
  public static Optional<NestedColumn> of(ExprNodeDesc expression, TableMapping table) {
    List<String> names = new ArrayList<>();
    ExprNodeDesc inner = expression;
    for (; inner instanceof ExprNodeFieldDesc; inner = ((ExprNodeFieldDesc) inner).getDesc()) {
      names.add(0, ((ExprNodeFieldDesc) inner).getFieldName());
    }
    if (!(inner instanceof ExprNodeColumnDesc)) {
      return Optional.empty();
    }
    names.add(0, ((ExprNodeColumnDesc) inner).getColumn());
    return of(names, table);
  }

  /** From the name of a column and those of members. */
  public static Optional<NestedColumn> of(List<String> names, TableMapping table) {
    List<String> folded = names.stream().map(FieldNames::fold).collect(Collectors.toList());
    return table.columns().stream()
        .filter(column -> column.name().equals(folded.get(0)))
        .findAny()
        .map(column -> new NestedColumn(column, folded.subList(1, folded.size())));
  }

  /** The keys of a value that holds all of the part. None for the rest of a document. */
  public List<String> path() {
    List<String> path = new ArrayList<>(column.leadingKeys());
    if (!column.keys().isEmpty()) {
      path.addAll(members);
    }
    return path;
  }
}
