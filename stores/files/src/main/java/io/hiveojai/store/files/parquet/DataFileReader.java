package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.DocumentVectors;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.files.format.DataFileColumns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.id.IdRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.columnar.ColumnVector;
import org.apache.paimon.data.columnar.ColumnarRowIterator;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Reads one data file into vectors, a batch of rows at a time. */
public final class DataFileReader implements DocumentVectors, Closeable {
  private final ValueVector ids;

  private final DataFileScan scan;
  private final RowType columns;
  private final RecordReader<InternalRow> reader;
  private final ValueVector fields;
  private final ValueVector overflow = new ValueVector(Shape.of(Type.BINARY));
  private final boolean hasOverflow;
  private final boolean hasIds;
  private final ValueVector kinds = new ValueVector(Shape.of(Type.BYTE));
  private final boolean hidesDeletions;
  private final @Nullable IntPredicate test;
  private final DocumentDecoder decoder = new DocumentDecoder();
  private final List<IntConsumer> loaders = new ArrayList<>();
  private @Nullable DataFileReader withIds;
  private boolean anyOverflow;
  private int batches;
  private int size;
  private int range;

  public DataFileReader(DataFileScan scan, ReadMode mode) throws IOException {
    this.scan = scan;
    columns = scan.columns(mode != ReadMode.DOCUMENTS);
    hidesDeletions = scan.file.hasDeletions() && mode != ReadMode.WITH_DELETIONS;
    fields = new ValueVector(scan.projected);
    ids = isIdProjected() ? fields.member(FieldNames.ID) : new ValueVector(Shape.of(Type.BINARY));
    hasOverflow = columns.containsField(DataFileColumns.OVERFLOW);
    hasIds = columns.containsField(FieldNames.ID);
    test = scan.condition.isAlways() ? null : RowPredicates.of(scan, fields);

    reader = DamagedFileException.reading(scan.file.path, () -> scan.open(columns));
  }

  /** Returns false after the last batch. No batch is empty. */
  public boolean next() throws IOException {
    return DamagedFileException.reading(scan.file.path, this::readBatch);
  }

  private boolean readBatch() throws IOException {
    ColumnarRowIterator batch = (ColumnarRowIterator) reader.readBatch();
    if (batch == null) {
      return false;
    }
    if (batches++ == 0) {
      bind(batch.batch().columns);
    }
    size = batch.batch().getNumRows();
    loaders.forEach(loader -> loader.accept(size));
    anyOverflow = false;
    for (int row = 0; hasOverflow && !anyOverflow && row < size; row++) {
      anyOverflow = !overflow.nulls[row];
    }
    return true;
  }

  /** The ids are filled only if the read mode, the projection or the filter needs them. */
  public ValueVector ids() {
    return ids;
  }

  public int size() {
    return size;
  }

  public boolean isFiltered() {
    return scan.ids != null || test != null || hidesDeletions;
  }

  public boolean isDeletion(int row) {
    return kinds.longs.length > 0 && kinds.longs[row] == RowKind.DELETE.toByteValue();
  }

  /** Whether the filter lets a row pass. Rows must be asked about in their order. */
  public boolean isWanted(int row) {
    return (scan.ids == null || hasWantedId(row, scan.ids.ranges()))
        && !(hidesDeletions && isDeletion(row))
        && (test == null || hasOverflow(row) || test.test(row));
  }

  @Override
  public ValueVector fields() {
    return fields;
  }

  @Override
  public boolean hasOverflow() {
    return anyOverflow;
  }

  @Override
  public boolean hasOverflow(int row) {
    return anyOverflow && !overflow.nulls[row];
  }

  @Override
  public void push(int row, MapSink sink) {
    fields.pushFields(row, sink);
    if (hasOverflow(row)) {
      decoder.pushFields(overflow.arrays[row], overflow.starts[row], overflow.lengths[row], sink);
    }
    sink.end();
  }

  /** If ids are not being read, opens the file again for them. That happens only for errors. */
  @Override
  public byte[] id(int row) throws IOException {
    if (hasIds) {
      return ids.copyBytes(row);
    }
    if (withIds == null) {
      withIds = new DataFileReader(scan, ReadMode.WITH_IDS);
    }
    while (withIds.batches < batches) {
      if (!withIds.next()) {
        throw new IOException(scan.file.path + " changed while it was read");
      }
    }
    return withIds.id(row);
  }

  @Override
  public void close() throws IOException {
    try (DataFileReader last = withIds) {
      reader.close();
    }
  }

  private boolean isIdProjected() {
    return scan.projected.members().containsKey(FieldNames.ID);
  }

  private void bind(ColumnVector[] vectors) {
    loaders.add(VectorLoaders.members(vectors, fields));
    if (hasOverflow) {
      loaders.add(
          VectorLoaders.of(vectors[columns.getFieldIndex(DataFileColumns.OVERFLOW)], overflow));
    }
    if (scan.file.hasDeletions()) {
      loaders.add(
          VectorLoaders.of(vectors[columns.getFieldIndex(SpecialFields.VALUE_KIND.name())], kinds));
    }
    if (hasIds && !isIdProjected()) {
      loaders.add(VectorLoaders.of(vectors[columns.getFieldIndex(FieldNames.ID)], ids));
    }
  }

  private boolean hasWantedId(int row, List<IdRange> ranges) {
    for (; range < ranges.size(); range++) {
      byte[] until = ranges.get(range).until();
      if (until == null || ids.compareBytes(row, until, 0, until.length) < 0) {
        byte[] from = ranges.get(range).from();
        return ids.compareBytes(row, from, 0, from.length) >= 0;
      }
    }
    return false;
  }
}
