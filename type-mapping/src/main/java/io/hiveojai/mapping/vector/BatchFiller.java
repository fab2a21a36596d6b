package io.hiveojai.mapping.vector;

import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.DocumentVectors;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.TableMapping;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Fills Hive's batches from a store's column vectors. A stored column of the declared type is
 * copied, and all other values go through the converters.
 */
public final class BatchFiller {
  private final TableMapping mapping;
  private final RowBatches batches;
  private final BitSet wanted;
  private final int[] all;
  private final RowConverter whole;
  private final Faults faults;
  private final BitSet doubtful = new BitSet();

  /**
   * The copy plan of each source, such as a data file. A plan does not refer to its key, so it is
   * collected with the source.
   */
  private final Map<DocumentVectors, CopyPlan> plans = new WeakHashMap<>();

  /** Told of each document that has a value which does not convert. */
  public interface Faults {
    void handle(ConversionFault fault, byte[] id);
  }

  public BatchFiller(TableMapping mapping, RowBatches batches, Faults faults) {
    this.mapping = mapping;
    this.batches = batches;
    this.faults = faults;
    wanted = batches.columns();
    all = wanted.stream().toArray();
    whole = new RowConverter(mapping, wanted);
  }

  public void fill(VectorizedRowBatch batch, List<BatchSlice> slices) throws IOException {
    batches.begin(batch);
    for (BatchSlice slice : slices) {
      DocumentVectors documents = slice.documents();
      RowSelection rows = slice.rows();
      CopyPlan plan =
          plans.computeIfAbsent(
              documents, source -> new CopyPlan(mapping, wanted, source.fields()));
      doubtful.clear();
      plan.copy(batch, rows, doubtful);
      if (documents.hasOverflow() || plan.converted.length > 0 || !doubtful.isEmpty()) {
        convert(batch, slice, plan);
      }
      batch.size += rows.size();
    }
  }

  private void convert(VectorizedRowBatch batch, BatchSlice slice, CopyPlan plan)
      throws IOException {
    DocumentVectors documents = slice.documents();
    for (int i = 0; i < slice.rows().size(); i++) {
      int row = slice.rows().from(i);
      int place = slice.rows().to(i);
      boolean again = documents.hasOverflow(row) || doubtful.get(place);
      int[] columns = again ? all : plan.converted;
      if (columns.length > 0) {
        RowConverter converter = again ? whole : plan.converter;
        converter.convert(sink -> documents.push(row, sink));
        ConversionFault fault = converter.fault();
        if (fault != null) {
          faults.handle(fault, documents.id(row));
        }
        batches.set(batch, place, columns, converter.values());
      }
    }
  }
}
