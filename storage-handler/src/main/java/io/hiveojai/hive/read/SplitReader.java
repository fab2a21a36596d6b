package io.hiveojai.hive.read;

import io.hiveojai.hive.table.PlannedTable;
import io.hiveojai.mapping.read.Fault;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.OnError;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.store.DocumentReader;
import io.hiveojai.store.IdType;
import io.hiveojai.store.Projection;
import io.hiveojai.store.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Reads one split, converting only the columns that the query uses. */
abstract class SplitReader implements RecordReader<NullWritable, Writable> {
  private final RowConverter converter;
  private final FaultPolicy faults;
  private final OnError onError;
  private final IdType idType;
  private final long length;
  private final @Nullable DocumentReader documents;

  SplitReader(
      PlannedTable table, DocumentSplit input, BitSet wanted, JobConf job, Reporter reporter)
      throws IOException {
    TableMapping mapping = table.spec().mapping();
    converter = new RowConverter(mapping, wanted);
    faults = new FaultPolicy(mapping.tableName(), this::place, () -> reporter);
    onError = mapping.onError();
    idType = table.spec().idType();
    length = input.getLength();
    Projection projection = projectionOf(mapping, wanted);
    Split split = input.split();
    documents = split == null ? null : table.open(job).read(split, projection);
  }

  /** Valid until the next call. Null after the last row. */
  final @Nullable Object @Nullable [] nextRow() throws IOException {
    if (documents == null || !documents.next()) {
      return null;
    }
    converter.convert(documents);
    Fault fault = converter.fault();
    if (fault != null) {
      faults.handle(fault, onError);
    }
    return converter.values();
  }

  final int batchRows() {
    return documents == null ? 1 : documents.batchRows();
  }

  @Override
  public final NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public final long getPos() {
    return (long) (getProgress() * (double) length);
  }

  @Override
  public final float getProgress() {
    return documents == null ? 1 : documents.progress();
  }

  @Override
  public final void close() throws IOException {
    if (documents != null) {
      documents.close();
    }
  }

  private String place() {
    byte[] id = Objects.requireNonNull(documents).id();
    return "document " + idType.show(id, 0, id.length);
  }

  private static Projection projectionOf(TableMapping mapping, BitSet wanted) {
    List<String> fields = new ArrayList<>();
    for (Column column : mapping.columns()) {
      if (wanted.get(column.index())) {
        if (!column.path().isPresent()) {
          return Projection.ALL;
        }
        fields.add(column.path().get().field());
      }
    }
    return Projection.of(fields);
  }
}
