package io.hiveojai.store.files;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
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

/** How one file is read: which columns, and which pages. Immutable. */
final class FileScan {
  final DataFile file;

  /** Null if every id of the file is wanted. */
  final @Nullable IdSet ids;

  final Condition condition;

  /** All typed columns of the file, and the id, as a struct. */
  private final Shape stored;

  /** The projected ones. They come first among the columns that are read. */
  final Shape projected;

  private final RowType schema;
  private final List<DataField> fields;
  private final boolean skipsByFields;

  /**
   * @param skipsByFields whether pages may be skipped for failing the condition. Not so if their
   *     ids may replace documents in an older file, which would then show through.
   */
  FileScan(
      DataFile file, RowType schema, Filter filter, Projection projection, boolean skipsByFields) {
    this.file = file;
    this.schema = schema;
    this.skipsByFields = skipsByFields;
    condition = filter.condition();
    IdSet wanted = filter.ids().and(file.idRange());
    ids = isWhole(wanted) ? null : wanted;
    List<DataField> all = new ArrayList<>(schema.getFields());
    all.remove(Schemas.OVERFLOW_COLUMN);
    fields = ColumnTypes.project(all, projection);
    stored = ColumnTypes.shapeOf(new RowType(all));
    projected = ColumnTypes.shapeOf(new RowType(fields));
  }

  /** The projected columns, then the overflow, the kind of row and the id where they are needed. */
  RowType columns(boolean withId) {
    List<DataField> columns = new ArrayList<>(fields);
    if (file.hasOverflow()) {
      columns.add(schema.getFields().get(Schemas.OVERFLOW_COLUMN));
    }
    if (file.hasDeletions()) {
      columns.add(SpecialFields.VALUE_KIND);
    }
    if ((withId || ids != null) && !projected.members().containsKey(FieldNames.ID)) {
      columns.add(schema.getFields().get(Schemas.ID_COLUMN));
    }
    return new RowType(columns);
  }

  /** Its batches hold the same rows whether or not the id is asked for. */
  RecordReader<InternalRow> open(RowType columns) throws IOException {
    List<Predicate> pages =
        new PagePredicates(columns).of(ids, skipsByFields ? condition : Condition.ALWAYS, this);
    Options options = new Options();
    if (!file.hasChecksums()) {
      FooterCheck.run(file, schema);
      options.set("parquet.page.verify-checksum.enabled", "true");
    }
    return new ParquetReaderFactory(options, columns, BatchSize.rowsFor(file), pages)
        .createReader(
            new FormatReaderContext(DataFileInput.of(file), file.path, file.bytes(), null, null));
  }

  /**
   * The path of the projected column that decides a test for a document without overflow, if any.
   */
  @Nullable List<String> columnOf(FieldTest test) {
    List<String> path = projected.follow(test.path());
    boolean decides =
        path != null
            && path.size() == test.path().size()
            && projected.at(path).equals(test.shape())
            // A reader may give a key in another case to another column, and see NULL here.
            && (test.comparison() != Comparison.IS_NULL || path.equals(test.path()));
    return decides ? path : null;
  }

  /** Whether only the overflow can hold a test's field. */
  boolean lacksFieldOf(FieldTest test) {
    return stored.follow(test.path()) == null;
  }

  private boolean isWhole(IdSet wanted) {
    return wanted.ranges().size() == 1
        && Arrays.equals(wanted.ranges().get(0).from(), file.firstId)
        && Arrays.equals(wanted.ranges().get(0).until(), IdRange.successor(file.lastId));
  }
}
