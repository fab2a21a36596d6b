package io.hiveojai.mapping.vector;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Builds the copier of a table's column, which follows the column's path through the vectors. */
final class ColumnCopiers {
  /** Leaves every row to the conversion of whole documents. */
  private static final Copier DOUBTFUL =
      (out, rows, doubtful) -> {
        for (int i = 0; i < rows.size(); i++) {
          doubtful.set(rows.to(i));
        }
      };

  private final TableMapping mapping;
  private final VectorCopiers values;

  ColumnCopiers(TableMapping mapping) {
    this.mapping = mapping;
    values = new VectorCopiers(mapping.dialect());
  }

  Copier of(Column column, @Nullable ObjectVector documents) {
    List<String> keys = column.keys();
    // Between keys that differ only in case, the converter decides.
    boolean contested =
        mapping.columns().stream().anyMatch(other -> areTwins(keys, other.leadingKeys()));
    return documents == null || keys.isEmpty() || contested
        ? DOUBTFUL
        : follow(documents, keys, column.type());
  }

  private Copier follow(ValueVector in, List<String> keys, ObjectInspector type) {
    if (!(in instanceof ObjectVector)) {
      // No path leads through a scalar. Any other vector may hold maps.
      return in instanceof ScalarVector ? Copier.NULLS : DOUBTFUL;
    }
    ObjectVector objects = (ObjectVector) in;
    int[] alike = objects.membersLike(keys.get(0));
    if (alike.length > 1) {
      return DOUBTFUL;
    }
    Copier member = Copier.NULLS;
    if (alike.length == 1) {
      UnionVector union = objects.member(alike[0]);
      List<String> rest = keys.subList(1, keys.size());
      member =
          rest.isEmpty()
              ? values.of(union, type)
              : new UnionCopier(union, branch -> follow(branch, rest, type));
    }
    return VectorCopiers.byResidual(objects, member, DOUBTFUL);
  }

  private static boolean areTwins(List<String> one, List<String> other) {
    for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
      if (!one.get(i).equals(other.get(i))) {
        return FieldNames.fold(one.get(i)).equals(FieldNames.fold(other.get(i)));
      }
    }
    return false;
  }
}
