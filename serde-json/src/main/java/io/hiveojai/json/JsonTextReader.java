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
  private final @Nullable RecordConverter judge;
  private boolean started;

  JsonTextReader(JsonTable table, FileSplit split, JobConf job, Reporter reporter) throws IOException {
    super(table, split, job, reporter);
    judge = table.skips() ? new RecordConverter(table.mapping(), table.allColumns()) : null;
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    JsonRecord record = (JsonRecord) value;
    if (!started) {
      // Hive passes the record on from file to file, and this one may have another SerDe.
      record.converter = null;
      started = true;
    }
    if (!(judge == null ? advance(record.converter) : advanceSkipping(judge))) {
      return false;
    }
    record.set(records.array(), records.index(), records.length());
    record.file = file;
    record.offset = records.offset();
    record.problem = records.problem();
    record.converted = judge == null && records.wasProbed();
    return true;
  }

  @Override
  public Writable createValue() {
    return new JsonRecord();
  }
}
