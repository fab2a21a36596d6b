package io.hiveojai.store.files;

import io.hiveojai.document.MapSink;
import io.hiveojai.store.DocumentReader;
import io.hiveojai.store.Filter;
import io.hiveojai.store.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.mergetree.compact.ConcatRecordReader;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.reader.ReaderSupplier;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Reads a split's files in id order, merging those that overlap. */
final class FileDocumentReader implements DocumentReader {
  private final TableFiles table;
  private final PaimonStore store;
  private final Filter filter;
  private final boolean filtered;
  private final @Nullable Predicate pages;
  private final int batchRows;
  private final RowJoiner joiner;
  private final SpillFolder spill = new SpillFolder();
  private final RecordReader<InternalRow> rows;
  private final long rowsInFiles;

  private RecordReader.@Nullable RecordIterator<InternalRow> batch;
  private @Nullable InternalRow row;
  private long rowsRead;

  FileDocumentReader(TableFiles table, FileSplit split, Projection projection) throws IOException {
    this.table = table;
    batchRows = BatchSize.rowsFor(split.files);
    Map<String, String> settings = new HashMap<>();
    settings.put("read.batch-size", Integer.toString(batchRows));
    settings.put("sort-spill-threshold", "32");
    settings.put("spill-compression", SpillFolder.CODEC);
    store =
        table.store(table.root(), table.schemas().latest(), settings, CatalogEnvironment.empty());
    filter = split.filter;
    filtered = !filter.acceptsAll();
    pages = KeyPredicate.of(filter, store);
    RowType type = project(store.rowType(), projection);
    joiner = new RowJoiner(type);
    List<ReaderSupplier<InternalRow>> sections = new ArrayList<>();
    for (List<DataFileMeta> section : FileSplit.sections(store, split.files)) {
      sections.add(() -> open(section, type));
    }
    rows = ConcatRecordReader.create(sections);
    rowsInFiles = split.files.stream().mapToLong(DataFileMeta::rowCount).sum();
  }

  @Override
  public boolean next() throws IOException {
    try {
      while (advance()) {
        rowsRead++;
        if (!filtered || isWanted(id())) {
          return true;
        }
      }
      return false;
    } catch (IOException | RuntimeException e) {
      throw table.failure("read", e);
    }
  }

  private boolean isWanted(byte[] id) {
    return filter.acceptsAny(id, id);
  }

  private boolean advance() throws IOException {
    while (batch == null || (row = batch.next()) == null) {
      if (batch != null) {
        batch.releaseBatch();
      }
      batch = rows.readBatch();
      if (batch == null) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void push(MapSink sink) {
    joiner.push(Objects.requireNonNull(row), sink);
  }

  @Override
  public byte[] id() {
    return store.idOf(Objects.requireNonNull(row));
  }

  @Override
  public int batchRows() {
    return batchRows;
  }

  @Override
  public float progress() {
    return (float) rowsRead / Math.max(1, rowsInFiles);
  }

  @Override
  public void close() throws IOException {
    try {
      rows.close();
    } finally {
      spill.close();
    }
  }

  private RecordReader<InternalRow> open(List<DataFileMeta> section, RowType type)
      throws IOException {
    DataSplit split =
        DataSplit.builder()
            .withPartition(PaimonStore.PARTITION)
            .withBucket(PaimonStore.BUCKET)
            .withBucketPath(store.bucketFolder().toString())
            .withDataFiles(section)
            .build();
    if (section.size() == 1) {
      return store.newBatchRawFileRead().withReadType(type).withFilter(pages).createReader(split);
    }
    return store
        .newRead()
        .withReadType(type)
        .withFilter(pages)
        .withIOManager(spill.manager())
        .createReader(split)
        .transform(KeyValue::value);
  }

  /** Any field may be in the overflow, and an error names the id, so both are always read. */
  private static RowType project(RowType type, Projection projection) {
    List<DataField> fields = new ArrayList<>();
    for (DataField field : type.getFields()) {
      if (fields.size() < Schemas.FIRST_TYPED_COLUMN || projection.includes(field.name())) {
        fields.add(field);
      }
    }
    return new RowType(fields);
  }
}
