package io.hiveojai.store.files.parquet;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.files.format.DataFileColumns;
import io.hiveojai.store.id.IdType;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.JoinedRow;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;

/** Shreds a document into a row: each field goes to its typed column, or else to the overflow. */
public final class DocumentShredder {
  /** A commit gives sequence numbers to whole files, so the rows' own are not used. */
  private static final long NO_SEQUENCE = 0;

  private final DocumentDecoder in = new DocumentDecoder();
  private final ByteBuilder overflow = new ByteBuilder();
  private final GenericRow key = new GenericRow(1);
  private final GenericRow head = new GenericRow(DataFileColumns.FIRST_TYPED_COLUMN);
  private final KeyValue record = new KeyValue();
  private final IdType idType;
  private final ShreddedColumn columns;
  private final EncodedValues typed;
  private final InternalRow row;

  public DocumentShredder(RowType rowType, IdType idType) {
    this.idType = idType;
    List<DataField> all = rowType.getFields();
    columns =
        new ShreddedColumn(
            new RowType(all.subList(DataFileColumns.FIRST_TYPED_COLUMN, all.size())));
    typed = new EncodedValues(columns, in);
    row = new JoinedRow(head, typed);
  }

  /** The record is valid until the next call. */
  public KeyValue shred(RowKind kind, byte[] id, byte[] fields, int length) {
    in.reset(fields, 0);
    overflow.clear();
    typed.clearMembers();
    int column = -1;
    while (in.position() < length) {
      int fieldStart = in.position();
      column = columns.readMember(in, column + 1);
      int valueStart = in.position();
      if (column >= 0 && typed.isNullAt(column) && columns.children[column].fits(in)) {
        typed.setMember(column, valueStart);
      } else {
        in.seek(valueStart).skipValue();
        overflow.write(fields, fieldStart, in.position() - fieldStart);
      }
    }
    key.setField(0, idType == IdType.STRING ? BinaryString.fromBytes(id) : id);
    head.setField(DataFileColumns.ID_COLUMN, key.getField(0));
    head.setField(
        DataFileColumns.OVERFLOW_COLUMN,
        overflow.length() == 0 ? null : Arrays.copyOf(overflow.array(), overflow.length()));
    return record.replace(key, NO_SEQUENCE, kind, row);
  }
}
