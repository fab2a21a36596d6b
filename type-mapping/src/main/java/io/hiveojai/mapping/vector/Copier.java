package io.hiveojai.mapping.vector;

import io.hiveojai.document.vector.RowSelection;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Copies values from a store's vector into one of Hive's. */
interface Copier {
  /** For a field that no document has. */
  Copier NULLS = (out, rows, doubtful) -> VectorSetters.setNulls(out, rows);

  /**
   * Copies into places that have not been set since the vector was reset.
   *
   * @param doubtful gets the places whose documents the caller must convert instead, as when a
   *     value does not convert and the error needs its path
   */
  void copy(ColumnVector out, RowSelection rows, BitSet doubtful);
}
