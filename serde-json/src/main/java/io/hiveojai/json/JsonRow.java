package io.hiveojai.json;

import io.hiveojai.json.file.JsonFile;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.read.FaultPolicy;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.OnError;
import java.util.BitSet;
import java.util.Objects;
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
  private final JsonTable table;
  private final TaskContext context;
  private final FaultPolicy policy;
  private final BitSet readable;
  private final BitSet reported = new BitSet();
  private final RecordConverter converter;
  private final @Nullable BadRecordColumn errors;

  private BinaryComparable record = new Text();
  private @Nullable ConversionFault malformed;
  private boolean convertsAll;
  private long count;

  /** The converted values if the record has no fault, so that they need no further check. */
  private @Nullable Object @Nullable [] clean;

  JsonRow(JsonTable table, TaskContext context) {
    this.table = table;
    this.context = context;
    policy = new FaultPolicy(table.mapping().tableName(), this::place, context::reporter);
    readable = context.readableColumns(table);
    converter = new RecordConverter(table, new BitSet(), context.usedMembers(table));
    Column error = table.errorColumn();
    errors = error == null ? null : new BadRecordColumn(error, table.mapping().dialect());
  }

  /** Checks the syntax even if no column is read, so that COUNT(*) notices a bad record. */
  void read(BinaryComparable next) {
    record = next;
    count++;
    reported.clear();
    if (!(next instanceof JsonRecord)) {
      convert();
      return;
    }
    JsonRecord known = (JsonRecord) next;
    if (known.problem != null) {
      settle(converter.unsplittable(known.problem));
    } else if (known.converted && known.converter == converter) {
      settle(null);
    } else {
      convert();
    }
    // Two aliases of a table have a SerDe each, and share the record. The reader uses the converter
    // of whichever comes first.
    if (known.converter == null) {
      known.converter = converter;
      known.converted = false;
    }
  }

  @Nullable Object get(int column) {
    if (clean != null && converter.converts(column)) {
      return clean[column];
    }
    if (errors != null && column == errors.index) {
      return describeFault(errors);
    }
    if (malformed != null || !readable.get(column)) {
      return null;
    }
    if (!converter.converts(column)) {
      BitSet asked = new BitSet();
      asked.set(column);
      converter.add(asked);
      convert();
      return get(column);
    }
    ConversionFault fault = converter.row().faultOf(column);
    if (fault != null && !reported.get(column)) {
      handle(fault, table.mapping().onError());
      reported.set(column);
    }
    return converter.row().values()[column];
  }

  private @Nullable Object describeFault(BadRecordColumn column) {
    if (malformed == null && !convertsAll) {
      convertsAll = true;
      converter.add(table.allColumns());
      convert();
    }
    ConversionFault fault = malformed == null ? converter.row().fault() : malformed;
    if (fault == null) {
      return null;
    }
    JsonRecord known = (JsonRecord) record;
    return column.describe(
        fault,
        Objects.requireNonNull(known.file),
        known.offset,
        known.getBytes(),
        0,
        known.getLength());
  }

  private void convert() {
    RecordConverter.Origin origin =
        record instanceof JsonRecord
            ? RecordConverter.Origin.SPLITTER
            : RecordConverter.Origin.LINE;
    settle(converter.convert(record.getBytes(), 0, record.getLength(), origin));
  }

  private void settle(@Nullable ConversionFault ofRecord) {
    malformed = ofRecord;
    clean = malformed != null || converter.row().fault() != null ? null : converter.row().values();
    if (ofRecord != null) {
      handle(ofRecord, table.onMalformed());
    }
  }

  /** Only the reader can skip a record. A fault that still arrives here fails the query. */
  private void handle(ConversionFault fault, OnError action) {
    policy.handle(fault, action == OnError.SKIP ? OnError.FAIL : action);
  }

  private String place(ConversionFault fault) {
    JsonFile file = record instanceof JsonRecord ? ((JsonRecord) record).file : null;
    return file != null
        ? file.place(((JsonRecord) record).offset, fault.linesBefore())
        : context.placeOfLine(table, record).orElse("record " + count + " that was read");
  }
}
