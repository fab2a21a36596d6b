package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileColumns;
import io.hiveojai.store.files.format.DataFileInput;
import io.hiveojai.store.files.format.ParquetBatchSize;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FormatReaderContext;
import org.apache.paimon.format.parquet.ParquetReaderFactory;
import org.apache.paimon.options.Options;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** The plan for reading one data file: which columns, and which pages. Immutable. */
public final class DataFileScan {
  public final DataFile file;

  /** Null if every id of the file is wanted. */
  final @Nullable IdSet ids;

  final Condition condition;

  /** All typed columns of the file, and the id, as a struct. */
  private final Shape stored;

  /** Those that the projection needs. They come first among the columns that are read. */
  final Shape projected;

  private final RowType schema;
  private final List<DataField> fields;
  private final boolean skipsByFields;

  /**
   * @param skipsByFields whether pages that fail the condition may be skipped. That is safe only in
   *     the oldest run: a skipped row of a newer run would no longer hide the document it replaced.
   */
  public DataFileScan(
      DataFile file, RowType schema, Filter filter, Projection projection, boolean skipsByFields) {
    this.file = file;
    this.schema = schema;
    this.skipsByFields = skipsByFields;
    condition = filter.condition();
    IdSet wanted = filter.ids().and(file.idRange());
    ids = coversFile(wanted) ? null : wanted;
    List<DataField> all = new ArrayList<>(schema.getFields());
    all.remove(DataFileColumns.OVERFLOW_COLUMN);
    fields = DataFileColumns.project(all, projection);
    stored = DataFileColumns.shapeOf(new RowType(all));
    projected = DataFileColumns.shapeOf(new RowType(fields));
  }

  /** The projected columns, then the overflow, the kind of row and the id where they are needed. */
  RowType columns(boolean withId) {
    List<DataField> columns = new ArrayList<>(fields);
    if (file.hasOverflow()) {
      columns.add(schema.getFields().get(DataFileColumns.OVERFLOW_COLUMN));
    }
    if (file.hasDeletions()) {
      columns.add(SpecialFields.VALUE_KIND);
    }
    if ((withId || ids != null) && !projected.members().containsKey(FieldNames.ID)) {
      columns.add(schema.getFields().get(DataFileColumns.ID_COLUMN));
    }
    return new RowType(columns);
  }

  /** Opens the file. A batch holds the same rows whether or not the id is among the columns. */
  RecordReader<InternalRow> open(RowType columns) throws IOException {
    List<Predicate> pages =
        new PagePredicates(columns).of(ids, skipsByFields ? condition : Condition.ALWAYS, this);
    Options options = new Options();
    if (!file.hasChecksums()) {
      ParquetFooter.check(file, schema);
      options.set("parquet.page.verify-checksum.enabled", "true");
    }
    return new ParquetReaderFactory(options, columns, ParquetBatchSize.rowsFor(file), pages)
        .createReader(
            new FormatReaderContext(DataFileInput.of(file), file.path, file.bytes(), null, null));
  }

  /**
   * Returns the path of the projected column whose value decides the test for a document without
   * overflow, or null if there is none.
   */
  @Nullable List<String> columnOf(FieldTest test) {
    List<String> path = projected.follow(test.path());
    boolean decides =
        path != null
            && path.size() == test.path().size()
            && projected.at(path).equals(test.shape())
            // Hive's reader may match a key in another letter case to another column, and then see
            // NULL in this one.
            && (test.comparison() != Comparison.IS_NULL || path.equals(test.path()));
    return decides ? path : null;
  }

  /** Whether the file has no column for the test's field, so that only the overflow can hold it. */
  boolean lacksFieldOf(FieldTest test) {
    return stored.follow(test.path()) == null;
  }

  private boolean coversFile(IdSet wanted) {
    return wanted.ranges().size() == 1
        && Arrays.equals(wanted.ranges().get(0).from(), file.firstId)
        && Arrays.equals(wanted.ranges().get(0).until(), IdRange.successor(file.lastId));
  }
}
