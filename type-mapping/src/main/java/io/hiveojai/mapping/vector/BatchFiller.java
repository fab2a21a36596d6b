package io.hiveojai.mapping.vector;

import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.DocumentVectors;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.TableMapping;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Fills Hive's batches from a store's column vectors, a column at a time. The rows that a column's
 * copier leaves in doubt are then converted as documents.
 */
public final class BatchFiller {
  private final TableMapping mapping;
  private final RowBatches batches;
  private final int[] columns;
  private final ColumnCopiers copiers;
  private final Faults faults;
  private final BitSet doubtful = new BitSet();
  private final BitSet doubtfulInColumn = new BitSet();

  /**
   * The columns that have had a doubtful row. The set only grows, so that their converter is seldom
   * built again.
   */
  private final BitSet converted = new BitSet();

  private int[] convertedColumns = {};
  private RowConverter converter;

  /**
   * The copiers of each source, such as a data file. They do not refer to their key, so they are
   * collected with the source.
   */
  private final Map<DocumentVectors, Copier[]> plans = new WeakHashMap<>();

  /** Told of each document that has a value which does not convert. */
  public interface Faults {
    void handle(ConversionFault fault, byte[] id);
  }

  public BatchFiller(TableMapping mapping, RowBatches batches, Faults faults) {
    this.mapping = mapping;
    this.batches = batches;
    this.faults = faults;
    columns = batches.columns().stream().toArray();
    copiers = new ColumnCopiers(mapping);
    converter = new RowConverter(mapping, converted);
  }

  public void fill(VectorizedRowBatch batch, List<BatchSlice> slices) throws IOException {
    batches.begin(batch);
    for (BatchSlice slice : slices) {
      Copier[] plan = plans.computeIfAbsent(slice.documents(), this::plan);
      doubtful.clear();
      for (int i = 0; i < columns.length; i++) {
        plan[i].copy(batch.cols[columns[i]], slice.rows(), doubtfulInColumn);
        if (!doubtfulInColumn.isEmpty()) {
          converted.set(columns[i]);
          doubtful.or(doubtfulInColumn);
          doubtfulInColumn.clear();
        }
      }
      if (!doubtful.isEmpty()) {
        convert(batch, slice);
      }
      batch.size += slice.rows().size();
    }
  }

  private Copier[] plan(DocumentVectors documents) {
    return Arrays.stream(columns)
        .mapToObj(column -> copiers.of(mapping.columns().get(column), documents.fields()))
        .toArray(Copier[]::new);
  }

  private void convert(VectorizedRowBatch batch, BatchSlice slice) throws IOException {
    if (convertedColumns.length < converted.cardinality()) {
      convertedColumns = converted.stream().toArray();
      converter = new RowConverter(mapping, converted);
    }
    DocumentVectors documents = slice.documents();
    for (int i = 0; i < slice.rows().size(); i++) {
      int row = slice.rows().from(i);
      int place = slice.rows().to(i);
      if (doubtful.get(place)) {
        converter.convert(sink -> documents.push(row, sink));
        ConversionFault fault = converter.fault();
        if (fault != null) {
          faults.handle(fault, documents.id(row));
        }
        batches.set(batch, place, convertedColumns, converter.values());
      }
    }
  }
}
