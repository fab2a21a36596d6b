package io.hiveojai.store.files.parquet;

import io.hiveojai.document.binary.DocumentDecoder;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.ojai.Value;

/**
 * Presents an encoded map or array that {@link ShreddedColumn#fits fits} its column as Paimon's
 * row, array or map, without copying it. Paimon's writer goes depth first, so one reused view for
 * each level of nesting is enough.
 */
final class EncodedValues extends WriteOnlyValues implements InternalMap {
  private static final int ABSENT = -1;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final ShreddedColumn layout;
  private final DocumentDecoder in;
  private final EncodedValues[] children;
  private final EncodedValues keys;

  /** Where each value starts, after its type code. */
  private int[] positions;

  private int size;

  EncodedValues(ShreddedColumn layout, DocumentDecoder in) {
    this.layout = layout;
    this.in = in;
    children =
        Arrays.stream(layout.children)
            .map(child -> new EncodedValues(child, in))
            .toArray(EncodedValues[]::new);
    keys =
        layout.root == DataTypeRoot.MAP
            ? new EncodedValues(new ShreddedColumn(DataTypes.STRING()), in)
            : this;
    positions = new int[children.length];
  }

  void clearMembers() {
    size = children.length;
    Arrays.fill(positions, ABSENT);
  }

  void setMember(int member, int valueStart) {
    positions[member] = valueStart + 1;
  }

  @Override
  public InternalRow getRow(int index, int fieldCount) {
    EncodedValues row = childAt(index);
    row.clearMembers();
    int member = -1;
    for (int end = at(index).readEnd(); in.position() < end; in.skipValue()) {
      member = row.layout.readMember(in, member + 1);
      row.setMember(member, in.position());
    }
    return row;
  }

  @Override
  public InternalArray getArray(int index) {
    EncodedValues array = childAt(index);
    array.size = 0;
    for (int end = at(index).readEnd(); in.position() < end; ) {
      array.addValue();
    }
    return array;
  }

  @Override
  public InternalMap getMap(int index) {
    EncodedValues map = childAt(index);
    map.size = 0;
    map.keys.size = 0;
    for (int end = at(index).readEnd(); in.position() < end; ) {
      map.keys.add(in.position());
      in.skipBytes();
      map.addValue();
    }
    return map;
  }

  private EncodedValues childAt(int index) {
    return children[layout.root == DataTypeRoot.ROW ? index : 0];
  }

  private void addValue() {
    add(in.bytes()[in.position()] == Value.TYPE_CODE_NULL ? ABSENT : in.position() + 1);
    in.skipValue();
  }

  private void add(int position) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, 2 * size + 1);
    }
    positions[size++] = position;
  }

  private DocumentDecoder at(int index) {
    return in.seek(positions[index]);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int getFieldCount() {
    return children.length;
  }

  @Override
  public InternalArray keyArray() {
    return keys;
  }

  @Override
  public InternalArray valueArray() {
    return this;
  }

  @Override
  public boolean isNullAt(int index) {
    return positions[index] == ABSENT;
  }

  @Override
  public boolean getBoolean(int index) {
    return getLong(index) != 0;
  }

  @Override
  public byte getByte(int index) {
    return (byte) getLong(index);
  }

  @Override
  public short getShort(int index) {
    return (short) getLong(index);
  }

  @Override
  public int getInt(int index) {
    return (int) getLong(index);
  }

  @Override
  public long getLong(int index) {
    return at(index).readSigned();
  }

  @Override
  public float getFloat(int index) {
    return at(index).readFloat();
  }

  @Override
  public double getDouble(int index) {
    return at(index).readDouble();
  }

  @Override
  public BinaryString getString(int index) {
    int length = at(index).readCount();
    return BinaryString.fromBytes(in.bytes(), in.position(), length);
  }

  @Override
  public byte[] getBinary(int index) {
    int length = at(index).readCount();
    return Arrays.copyOfRange(in.bytes(), in.position(), in.position() + length);
  }

  @Override
  public Decimal getDecimal(int index, int precision, int scale) {
    at(index).readSigned();
    if (!in.readDigitsAreSmall()) {
      return Decimal.fromBigDecimal(new BigDecimal(in.readLargeDigits(), scale), precision, scale);
    }
    return Decimal.isCompact(precision)
        ? Decimal.fromUnscaledLong(in.readSigned(), precision, scale)
        : Decimal.fromBigDecimal(BigDecimal.valueOf(in.readSigned(), scale), precision, scale);
  }

  @Override
  public Timestamp getTimestamp(int index, int precision) {
    long second = at(index).readSigned();
    int nanos = in.readCount();
    return Timestamp.fromEpochMillis(
        second * 1000 + nanos / NANOS_PER_MILLI, nanos % NANOS_PER_MILLI);
  }
}
