package io.hiveojai.hive.read;

import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.hive.pushdown.ScanPushDown;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.table.OnError;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Reads one split, converting only what the query uses. */
abstract class DocumentSplitReader implements RecordReader<NullWritable, Writable> {
  /** Null if the split holds no documents. */
  final @Nullable DocumentReader documents;

  private final FaultPolicy faults;
  private final OnError onError;
  private final IdType idType;
  private final long length;
  private byte[] faultyId = {};

  DocumentSplitReader(
      PlannedTable table, DocumentSplit input, BitSet wanted, JobConf job, Reporter reporter)
      throws IOException {
    TableMapping mapping = table.spec().mapping();
    onError = mapping.onError();
    idType = table.spec().idType();
    faults =
        new FaultPolicy(
            mapping.tableName(),
            () -> "document " + idType.show(faultyId, 0, faultyId.length),
            () -> reporter);
    length = input.getLength();
    Split split = input.split();
    documents =
        split == null
            ? null
            : table.open(job).read(split, ScanPushDown.projectionOf(table.spec(), wanted, job));
  }

  final void handle(ConversionFault fault, byte[] id) {
    faultyId = id;
    faults.handle(fault, onError);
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
}
