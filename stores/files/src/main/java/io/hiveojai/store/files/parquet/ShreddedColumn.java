package io.hiveojai.store.files.parquet;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.files.format.DataFileColumns;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.ojai.Value;

/**
 * A typed column, or a member or element inside one. An encoded value <i>fits</i> it if the column
 * would give the value back unchanged.
 */
final class ShreddedColumn {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int DIGITS_IN_A_LONG = 18;

  /** About 300,000 years: well within what Parquet's Julian days can count. */
  private static final long LARGEST_EPOCH_SECOND = 10_000_000_000_000L;

  final DataTypeRoot root;

  /** A struct's members, or else one child for an array's elements or a map's values. */
  final ShreddedColumn[] children;

  private final byte tag;
  private final byte[][] names;
  private final boolean[] seen;
  private final int precision;
  private final int scale;
  private final long largestSmallDigits;

  ShreddedColumn(DataType type) {
    root = type.getTypeRoot();
    tag = DataFileColumns.ojaiTypeOf(type).getCode();
    precision = type instanceof DecimalType ? ((DecimalType) type).getPrecision() : 0;
    scale = type instanceof DecimalType ? ((DecimalType) type).getScale() : 0;
    largestSmallDigits =
        precision > DIGITS_IN_A_LONG
            ? Long.MAX_VALUE
            : BigDecimal.TEN.pow(precision).longValue() - 1;
    if (type instanceof RowType) {
      List<DataField> fields = ((RowType) type).getFields();
      children =
          fields.stream()
              .map(field -> new ShreddedColumn(field.type()))
              .toArray(ShreddedColumn[]::new);
      names =
          fields.stream()
              .map(field -> field.name().getBytes(StandardCharsets.UTF_8))
              .toArray(byte[][]::new);
    } else {
      children = contentOf(type);
      names = new byte[0][];
    }
    seen = new boolean[names.length];
  }

  private static ShreddedColumn[] contentOf(DataType type) {
    if (type instanceof ArrayType) {
      return new ShreddedColumn[] {new ShreddedColumn(((ArrayType) type).getElementType())};
    }
    return type instanceof MapType
        ? new ShreddedColumn[] {new ShreddedColumn(((MapType) type).getValueType())}
        : new ShreddedColumn[0];
  }

  /** Reads a field's name, and returns its member's index or -1. Tries {@code hint} first. */
  int readMember(DocumentDecoder in, int hint) {
    int length = in.readCount();
    int start = in.position();
    in.seek(start + length);
    for (int i = 0, member = hint; i < names.length; i++, member++) {
      member = member == names.length ? 0 : member;
      if (isName(names[member], in.bytes(), start, length)) {
        return member;
      }
    }
    return -1;
  }

  /** Reads a value and tells whether it fits. If not, the decoder is left somewhere inside it. */
  boolean fits(DocumentDecoder in) {
    int start = in.position();
    if (in.readTag() != tag) {
      return false;
    }
    switch (root) {
      case DECIMAL:
        return in.readSigned() == scale && digitsFit(in);
      case TIMESTAMP_WITHOUT_TIME_ZONE:
        long second = in.readSigned();
        int nanos = in.readCount();
        // Paimon cannot read back a time before 1970 that is finer than a millisecond.
        return Math.abs(second) < LARGEST_EPOCH_SECOND
            && (second >= 0 || nanos % NANOS_PER_MILLI == 0);
      case ROW:
        return membersFit(in);
      case ARRAY:
      case MAP:
        return contentFits(in);
      default:
        in.seek(start).skipValue();
        return true;
    }
  }

  private boolean digitsFit(DocumentDecoder in) {
    if (in.readDigitsAreSmall()) {
      long digits = in.readSigned();
      return digits >= -largestSmallDigits && digits <= largestSmallDigits;
    }
    return new BigDecimal(in.readLargeDigits()).precision() <= precision;
  }

  /** In a struct column NULL means that the member is absent, so an explicit null does not fit. */
  private boolean membersFit(DocumentDecoder in) {
    Arrays.fill(seen, false);
    int member = -1;
    for (int end = in.readEnd(); in.position() < end; ) {
      member = readMember(in, member + 1);
      if (member < 0 || seen[member] || !children[member].fits(in)) {
        return false;
      }
      seen[member] = true;
    }
    return true;
  }

  private boolean contentFits(DocumentDecoder in) {
    for (int end = in.readEnd(); in.position() < end; ) {
      if (root == DataTypeRoot.MAP) {
        in.skipBytes();
      }
      if (in.bytes()[in.position()] == Value.TYPE_CODE_NULL) {
        in.skipValue();
      } else if (!children[0].fits(in)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isName(byte[] name, byte[] bytes, int start, int length) {
    if (name.length != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (name[i] != bytes[start + i]) {
        return false;
      }
    }
    return true;
  }
}
