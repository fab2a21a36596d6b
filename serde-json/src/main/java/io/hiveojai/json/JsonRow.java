package io.hiveojai.json;

import io.hiveojai.json.parse.MalformedRecordException;
import io.hiveojai.json.parse.RecordParser;
import io.hiveojai.mapping.read.Fault;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.TableMapping;
import java.util.BitSet;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The current record as a row.
 *
 * <p>Hive does not reliably tell a SerDe which columns a query reads, so the row learns it: a
 * column is converted from the first time it is asked for, and a bad value counts only when it is.
 */
final class JsonRow {
  private static final String USE_INPUT_FORMAT =
      "Under TEXTFILE each line must be one object: for other layouts store the table as"
          + " INPUTFORMAT 'io.hiveojai.json.JsonInputFormat'";

  private final TableMapping mapping;
  private final FaultPolicy policy;
  private final RecordParser parser = new RecordParser();
  private final BitSet readable;
  private final BitSet converted = new BitSet();
  private final BitSet reported = new BitSet();

  private RowConverter converter;
  private BinaryComparable record = new Text();
  private boolean malformed;
  private long count;

  JsonRow(TableMapping mapping, TaskContext context) {
    this.mapping = mapping;
    policy = new FaultPolicy(mapping, () -> context.place(count), context::reporter);
    readable = context.readableColumns();
    converter = new RowConverter(mapping, converted);
  }

  /** Checks the syntax even if no column is read, so that a count is never wrong. */
  void read(BinaryComparable next) {
    record = next;
    count++;
    reported.clear();
    parse();
  }

  @Nullable Object get(int column) {
    if (malformed) {
      return null;
    }
    if (!converted.get(column)) {
      if (!readable.get(column)) {
        return null;
      }
      converted.set(column);
      converter = new RowConverter(mapping, converted);
      parse();
      return get(column);
    }
    Fault fault = converter.faultOf(column);
    if (fault != null && !reported.get(column)) {
      policy.handle(fault);
      reported.set(column);
    }
    return converter.values()[column];
  }

  private void parse() {
    try {
      malformed = false;
      parser.parse(record.getBytes(), 0, record.getLength(), converter.begin());
    } catch (MalformedRecordException e) {
      malformed = true;
      converter = new RowConverter(mapping, converted);
      boolean layout = e.kind() == MalformedRecordException.Kind.LAYOUT;
      policy.handle(
          new Fault(
              String.valueOf(e.getMessage()), layout ? USE_INPUT_FORMAT : "Correct the record"));
    }
  }
}
