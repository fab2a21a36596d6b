package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.scan.ResidualPruner;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.util.Collections;
import java.util.Objects;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.columnar.ByteColumnVector;
import org.apache.paimon.data.columnar.ColumnVector;
import org.apache.paimon.data.columnar.ColumnarRowIterator;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Reads a data file of format 1. Its overflow column becomes the documents' residual. */
public final class ParquetDocumentReader extends DataFileReader {
  private final ParquetScan scan;
  private final RowType columns;
  private final RecordReader<InternalRow> reader;
  private final VectorLoaders loaders = new VectorLoaders();
  private final ScalarVector ids = ScalarVector.ofBytes();
  private final ScalarVector overflow = ScalarVector.ofBytes();
  private final ScalarVector residuals = ScalarVector.ofBytes();
  private final UnionVector deletions = new UnionVector(Collections.emptyList());
  private @Nullable ObjectVector fields;
  private @Nullable ParquetDocumentReader withIds;
  private ColumnVector[] vectors = {};
  private int[] positions = {};
  private int batches;
  private int rows;
  private int batchOfIds;
  private int batchOfFields;

  public ParquetDocumentReader(ParquetScan scan, ReadMode mode) throws IOException {
    super(scan.file, scan.filter, mode);
    this.scan = scan;
    columns = scan.columns(mode != ReadMode.DOCUMENTS);
    reader = DamagedFileException.reading(file.path, () -> scan.open(columns));
  }

  @Override
  protected int nextBatch(byte[] from) throws IOException {
    ColumnarRowIterator batch = (ColumnarRowIterator) reader.readBatch();
    if (batch == null) {
      return 0;
    }
    batches++;
    rows = batch.batch().getNumRows();
    vectors = batch.batch().columns;
    positions = positions.length < rows ? new int[rows] : positions;
    for (int row = 0; row < rows; row++) {
      batch.next();
      positions[row] = (int) batch.returnedPosition();
    }
    if (file.deletions > 0) {
      ByteColumnVector kinds = (ByteColumnVector) vectorOf(SpecialFields.VALUE_KIND.name());
      deletions.sharedTag = UnionVector.MIXED;
      deletions.reserve(rows);
      for (int row = 0; row < rows; row++) {
        boolean deleted = kinds.getByte(row) == RowKind.DELETE.toByteValue();
        deletions.tags[row] = (byte) (deleted ? UnionVector.NULL : UnionVector.ABSENT);
      }
    }
    return rows;
  }

  @Override
  protected IdRange batchRange() {
    return new IdRange(file.firstId, IdRange.successor(file.lastId));
  }

  /** If ids are not being read, opens the file again for them. That happens only for errors. */
  @Override
  protected ScalarVector loadIds() throws IOException {
    if (columns.containsField(FieldNames.ID)) {
      if (batchOfIds < batches) {
        VectorLoaders.loadBytes(vectorOf(FieldNames.ID), ids, rows);
        batchOfIds = batches;
      }
      return ids;
    }
    if (withIds == null) {
      withIds = new ParquetDocumentReader(scan, ReadMode.WITH_IDS);
    }
    while (withIds.batches < batches) {
      if (withIds.nextBatch(file.firstId) == 0) {
        throw new IOException(file.path + " changed while it was read");
      }
    }
    return withIds.loadIds();
  }

  @Override
  protected ObjectVector loadTested() {
    loadFields();
    return fields();
  }

  @Override
  protected void loadFields() {
    if (batchOfFields == batches) {
      return;
    }
    batchOfFields = batches;
    // Paimon reuses its vectors for every batch, but shows them only with the first.
    if (fields == null) {
      fields = loaders.bind(vectors, scan.projected, residuals);
    }
    loaders.load(rows);
    if (columns.containsField(ParquetColumns.OVERFLOW)) {
      VectorLoaders.loadBytes(vectorOf(ParquetColumns.OVERFLOW), overflow, rows);
      ResidualPruner.prune(overflow, scan.needed, residuals);
    }
  }

  @Override
  protected @Nullable UnionVector deletions() {
    return file.deletions > 0 ? deletions : null;
  }

  @Override
  public int positionOf(int row) {
    return positions[row];
  }

  @Override
  public ObjectVector fields() {
    return Objects.requireNonNull(fields);
  }

  @Override
  public void close() throws IOException {
    try (ParquetDocumentReader last = withIds) {
      reader.close();
    }
  }

  private ColumnVector vectorOf(String column) {
    return vectors[columns.getFieldIndex(column)];
  }
}
