package io.hiveojai.json;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Hands records to the SerDe, one at a time. */
final class JsonTextReader extends JsonSplitReader {
  /** Converts all columns to find the records to skip. Null unless the table skips any. */
  private final @Nullable RecordConverter validator;

  private boolean started;

  JsonTextReader(JsonTable table, FileSplit split, JobConf job, Reporter reporter)
      throws IOException {
    super(table, split, job, reporter);
    validator = table.skips() ? new RecordConverter(table) : null;
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    JsonRecord record = (JsonRecord) value;
    if (!started) {
      // Hive reuses the record object for the next file, whose partition may have another SerDe.
      record.converter = null;
      started = true;
    }
    if (!(validator == null ? advance(record.converter) : advanceSkipping(validator))) {
      return false;
    }
    record.set(records.array(), records.index(), records.length());
    record.file = file;
    record.offset = records.offset();
    record.problem = records.problem();
    record.converted = validator == null && records.wasProbed();
    return true;
  }

  @Override
  public Writable createValue() {
    return new JsonRecord();
  }
}
