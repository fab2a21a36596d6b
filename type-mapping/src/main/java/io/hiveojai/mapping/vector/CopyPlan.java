package io.hiveojai.mapping.vector;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a table can be copied from one source's vectors, and which must be converted.
 */
final class CopyPlan {
  final int[] converted;
  final RowConverter converter;

  private final List<Column> copied = new ArrayList<>();
  private final List<VectorCopiers.Copier> copiers = new ArrayList<>();

  CopyPlan(TableMapping mapping, BitSet wanted, ValueVector fields) {
    BitSet others = (BitSet) wanted.clone();
    for (Column column : mapping.columns()) {
      VectorCopiers.Copier copier =
          wanted.get(column.index()) ? copierOf(column, mapping, fields) : null;
      if (copier != null) {
        copied.add(column);
        copiers.add(copier);
        others.clear(column.index());
      }
    }
    converted = others.stream().toArray();
    converter = new RowConverter(mapping, others);
  }

  /**
   * Copies the columns. It marks in {@code doubtful} the rows whose text may be too long for its
   * CHAR or VARCHAR, or has padding. The caller converts those rows again.
   */
  void copy(VectorizedRowBatch batch, RowSelection rows, BitSet doubtful) {
    for (int i = 0; i < copied.size(); i++) {
      Column column = copied.get(i);
      copiers.get(i).copy(batch.cols[column.index()], rows);
      if (VectorCopiers.hasWidth(column.type())) {
        checkWidth(
            (BytesColumnVector) batch.cols[column.index()],
            (PrimitiveObjectInspector) column.type(),
            rows,
            doubtful);
      }
    }
  }

  private static void checkWidth(
      BytesColumnVector text, PrimitiveObjectInspector type, RowSelection rows, BitSet doubtful) {
    int width = ((BaseCharTypeInfo) type.getTypeInfo()).getLength();
    boolean strips = type.getPrimitiveCategory() == PrimitiveObjectInspector.PrimitiveCategory.CHAR;
    for (int i = 0; i < rows.size(); i++) {
      int at = rows.to(i);
      int length = text.isNull[at] ? 0 : text.length[at];
      if (length > width
          || (strips && length > 0 && text.vector[at][text.start[at] + length - 1] == ' ')) {
        doubtful.set(at);
      }
    }
  }

  private static VectorCopiers.@Nullable Copier copierOf(
      Column column, TableMapping mapping, ValueVector fields) {
    List<String> keys = column.keys();
    // Between keys that differ only in case, the converter decides.
    boolean contested =
        mapping.columns().stream().anyMatch(other -> areTwins(keys, other.leadingKeys()));
    return keys.isEmpty() || contested
        ? null
        : VectorCopiers.of(fields, keys, column.shape(), column.type());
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
