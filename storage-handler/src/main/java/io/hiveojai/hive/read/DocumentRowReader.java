package io.hiveojai.hive.read;

import io.hiveojai.hive.plan.PlannedTable;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.RowConverter;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Hands Hive one row at a time. */
final class DocumentRowReader extends DocumentSplitReader {
  private final RowConverter converter;

  DocumentRowReader(
      PlannedTable table, DocumentSplit input, BitSet wanted, JobConf job, Reporter reporter)
      throws IOException {
    super(table, input, wanted, job, reporter);
    converter = new RowConverter(table.spec().mapping(), wanted);
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    if (documents == null || !documents.next()) {
      return false;
    }
    converter.convert(documents);
    ConversionFault fault = converter.fault();
    if (fault != null) {
      handle(fault, documents.id());
    }
    ((RowWritable) value).set(converter.values());
    return true;
  }

  @Override
  public Writable createValue() {
    return new RowWritable();
  }

  static BitSet wantedColumns(JobConf job, int columns) {
    BitSet wanted = new BitSet();
    if (ColumnProjectionUtils.isReadAllColumns(job)) {
      wanted.set(0, columns);
    } else {
      // The list may repeat a column, and hold those of other tables in the job.
      ColumnProjectionUtils.getReadColumnIDs(job).stream()
          .filter(column -> column < columns)
          .forEach(wanted::set);
    }
    return wanted;
  }
}
