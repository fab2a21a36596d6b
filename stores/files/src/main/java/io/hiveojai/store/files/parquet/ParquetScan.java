package io.hiveojai.store.files.parquet;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

/** The plan for reading one Parquet file: which columns, and which pages. Immutable. */
public final class ParquetScan {
  private static final int LARGEST_BATCH = 1024;

  /** The writer has put into a file's name how many of its documents fit in memory at once. */
  private static final Pattern BATCH_IN_NAME = Pattern.compile("data-b(\\d{1,4})-.{37,}");

  // For the estimate of a reader's memory.
  private static final long ROW_GROUP_BYTES = 16 << 20;
  private static final long MOST_BATCH_BYTES = 64 << 20;
  private static final long COLUMN_BYTES = 128 << 10;

  final DataFile file;
  final Filter filter;

  /** The fields that are projected or tested. */
  final Projection needed;

  /** Their typed columns, and the id if it is among them. They come first in a batch. */
  final Shape projected;

  /** Null if every id of the file is wanted. */
  private final @Nullable IdSet ids;

  private final RowType schema;
  private final List<DataField> fields;

  public ParquetScan(DataFile file, RowType schema, Filter filter, Projection projection) {
    this.file = file;
    this.schema = schema;
    this.filter = filter;
    IdSet wanted = filter.ids().and(file.idRange());
    IdRange all = file.idRange().ranges().get(0);
    ids = wanted.ranges().size() == 1 && wanted.ranges().get(0).contains(all) ? null : wanted;
    needed = projection.with(filter.condition().paths());
    List<DataField> typed = new ArrayList<>(schema.getFields());
    typed.remove(ParquetColumns.OVERFLOW_COLUMN);
    fields = ParquetColumns.project(typed, needed);
    projected = ParquetColumns.shapeOf(new RowType(fields));
  }

  /** Estimates a reader's memory: its share of a row group, and the vectors of a batch. */
  public long memory() {
    long decoded = 6 * file.stored.bytes * LARGEST_BATCH / Math.max(LARGEST_BATCH, file.rows);
    long batch =
        batchRows() < LARGEST_BATCH ? MOST_BATCH_BYTES : Math.min(MOST_BATCH_BYTES, decoded);
    long read = columns(true).getFieldCount();
    return (Math.min(file.stored.bytes, ROW_GROUP_BYTES) + batch) * read / schema.getFieldCount()
        + read * COLUMN_BYTES;
  }

  /** The projected columns, then the overflow, the kind of row and the id where they are needed. */
  RowType columns(boolean withId) {
    List<DataField> columns = new ArrayList<>(fields);
    if (Objects.requireNonNull(file.parquet).hasOverflow) {
      columns.add(schema.getFields().get(ParquetColumns.OVERFLOW_COLUMN));
    }
    if (file.deletions > 0) {
      columns.add(SpecialFields.VALUE_KIND);
    }
    if ((withId || ids != null) && !projected.members().containsKey(FieldNames.ID)) {
      columns.add(schema.getFields().get(ParquetColumns.ID_COLUMN));
    }
    return new RowType(columns);
  }

  /** Opens the file. A batch holds the same rows whether or not the id is among the columns. */
  RecordReader<InternalRow> open(RowType columns) throws IOException {
    ParquetFooter.check(file, schema);
    List<Predicate> pages = new PagePredicates(columns).of(ids, filter.condition(), this);
    Options options = new Options();
    options.set("parquet.page.verify-checksum.enabled", "true");
    return new ParquetReaderFactory(options, columns, batchRows(), pages)
        .createReader(
            new FormatReaderContext(
                ParquetInput.of(file), file.path, file.stored.bytes, null, null));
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

  private int batchRows() {
    Matcher name = BATCH_IN_NAME.matcher(file.name());
    return name.matches() ? Integer.parseInt(name.group(1)) : LARGEST_BATCH;
  }
}
