package io.hiveojai.json;

import io.hiveojai.json.file.JsonFile;
import io.hiveojai.json.file.RecordSplitter;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.table.OnError;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The base of the two readers of {@link JsonInputFormat}. It steps through one split. */
abstract class JsonSplitReader implements RecordReader<NullWritable, Writable> {
  final JsonTable table;
  final JsonFile file;
  final RecordSplitter records;
  final FaultPolicy policy;

  private final FileSplit split;

  JsonSplitReader(JsonTable table, FileSplit split, JobConf job, Reporter reporter)
      throws IOException {
    this.table = table;
    this.split = split;
    JsonFile opened = JsonFile.open(split.getPath(), job);
    RecordSplitter splitter =
        opened.recordsIn(split.getStart(), split.getStart() + split.getLength(), table.records());
    file = opened;
    records = splitter;
    policy =
        new FaultPolicy(
            table.mapping().tableName(),
            fault -> opened.place(splitter.offset(), fault.linesBefore()),
            () -> reporter);
  }

  final boolean advance(@Nullable RecordConverter probe) throws IOException {
    try {
      return records.next(probe);
    } catch (IOException e) {
      throw JsonFile.failure(split.getPath(), e);
    }
  }

  /** Makes sure that the converter holds the current record, or returns why it is malformed. */
  final @Nullable ConversionFault convert(RecordConverter converter) {
    String problem = records.problem();
    if (problem != null) {
      return converter.unsplittable(problem);
    }
    return records.wasProbed()
        ? null
        : converter.convert(
            records.array(), records.index(), records.length(), RecordConverter.Origin.SPLITTER);
  }

  /** Moves to the next record without a fault. The converter must cover all columns. */
  final boolean advanceSkipping(RecordConverter converter) throws IOException {
    while (advance(converter)) {
      ConversionFault fault = convert(converter);
      fault = fault == null ? converter.row().fault() : fault;
      if (fault == null) {
        return true;
      }
      policy.handle(fault, OnError.SKIP);
    }
    return false;
  }

  @Override
  public final NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public final long getPos() throws IOException {
    return Math.min(records.offset(), split.getStart() + split.getLength());
  }

  @Override
  public final float getProgress() throws IOException {
    float read = (float) (file.storedPosition() - split.getStart());
    return Math.max(0, Math.min(1, read / (float) Math.max(1, split.getLength())));
  }

  @Override
  public final void close() throws IOException {
    file.close();
  }
}
