package io.hiveojai.mapping.vector;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.mapping.table.TableMapping;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Makes and fills the batches of one split of a vectorized scan. */
public final class RowBatches {
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;
  private final int[] columns;
  private final VectorSetters.Setter[] setters;

  public RowBatches(
      VectorizedRowBatchCtx context, TableMapping mapping, FileSplit split, JobConf job)
      throws IOException {
    this(context, mapping, column -> Projection.ALL, split, job);
  }

  /** The struct members that {@code used} does not give for their column are NULL. */
  public RowBatches(
      VectorizedRowBatchCtx context,
      TableMapping mapping,
      IntFunction<Projection> used,
      FileSplit split,
      JobConf job)
      throws IOException {
    this.context = context;
    partitionValues = new Object[context.getPartitionColumnCount()];
    if (partitionValues.length > 0) {
      VectorizedRowBatchCtx.getPartitionValues(context, job, split, partitionValues);
    }
    // An older partition may lack the table's last columns.
    columns = wanted(context).stream().filter(c -> c < mapping.columns().size()).toArray();
    setters =
        mapping.columns().stream()
            .map(column -> VectorSetters.of(column.type(), used.apply(column.index())))
            .toArray(VectorSetters.Setter[]::new);
  }

  /** The table's columns that the scan keeps. */
  public static BitSet wanted(VectorizedRowBatchCtx context) {
    BitSet wanted = new BitSet();
    for (int column : context.getDataColumnNums()) {
      wanted.set(column);
    }
    return wanted;
  }

  /** The columns that {@link #add} takes from a row. */
  public BitSet columns() {
    BitSet filled = new BitSet();
    for (int column : columns) {
      filled.set(column);
    }
    return filled;
  }

  public VectorizedRowBatch create() {
    return context.createVectorizedRowBatch();
  }

  /** Empties a batch, which may come from another split's reader. */
  public void begin(VectorizedRowBatch batch) {
    batch.reset();
    if (partitionValues.length > 0) {
      context.addPartitionColsToBatch(batch, partitionValues);
    }
    int[] wanted = context.getDataColumnNums();
    for (int i = columns.length; i < wanted.length; i++) {
      VectorSetters.setAllNull(batch.cols[wanted[i]]);
    }
    for (int column : columns) {
      setters[column].begin(batch.cols[column]);
    }
  }

  /** Appends a converted row; a null row is all NULL. */
  public void add(VectorizedRowBatch batch, @Nullable Object @Nullable [] row) {
    set(batch, batch.size++, columns, row);
  }

  /** Sets some of the {@link #columns} at one place, whatever was there. */
  void set(VectorizedRowBatch batch, int place, int[] which, @Nullable Object @Nullable [] row) {
    for (int column : which) {
      setters[column].setNullable(batch.cols[column], place, row == null ? null : row[column]);
    }
  }
}
