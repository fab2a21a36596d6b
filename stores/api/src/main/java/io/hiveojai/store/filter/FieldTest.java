package io.hiveojai.store.filter;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.io.WritableUtils;
import org.ojai.Value.Type;

/**
 * Compares the scalar at a path with constants. The path's keys match in any letter case.
 *
 * <p>A store may reject a document only if the value is absent, null, or one that Hive reads as the
 * test's shape without rounding and without an error, such as 7, 7.0 or "7" for an INT. Any other
 * value could match after Hive's conversion, or must fail the query, so its document passes. So
 * does a document with NaN there, or with two keys that differ only in case. Text counts as a time
 * only if the test {@link #readsIsoTimes}.
 */
public final class FieldTest {
  private final List<String> path;
  private final Shape shape;
  private final Comparison comparison;
  private final List<Object> values;
  private final Reading reading;

  /** How the caller reads a value of another type than the test's. */
  private enum Reading {
    CONVERTED,
    CONVERTED_WITH_ISO_TIMES,
    STRICT
  }

  /**
   * @param values bytes for STRING and BINARY; a Double for DOUBLE; else a Long: 0 or 1, an
   *     integer, a decimal's digits at the shape's scale, days or nanoseconds since 1970
   */
  public FieldTest(List<String> path, Shape shape, Comparison comparison, List<Object> values) {
    this(path, shape, comparison, values, Reading.CONVERTED);
  }

  private FieldTest(
      List<String> path, Shape shape, Comparison comparison, List<Object> values, Reading reading) {
    this.reading = reading;
    this.path = path;
    this.shape = shape;
    this.comparison = comparison;
    this.values = values;
  }

  public List<String> path() {
    return path;
  }

  public Shape shape() {
    return shape;
  }

  public Comparison comparison() {
    return comparison;
  }

  public List<Object> values() {
    return values;
  }

  /** Returns this test for a caller of which {@link #isStrict} holds. */
  public FieldTest strict() {
    return new FieldTest(path, shape, comparison, values, Reading.STRICT);
  }

  /**
   * Whether the caller matches keys only in their exact letter case, and converts no value. A store
   * may then also reject a document that lacks the exact keys, or whose value has another type than
   * the test's. All numbers count as one type here, and NaN is the greatest of them.
   */
  public boolean isStrict() {
    return reading == Reading.STRICT;
  }

  /** Returns this test for a caller of which {@link #readsIsoTimes} holds. */
  public FieldTest withIsoTimes() {
    return new FieldTest(path, shape, comparison, values, Reading.CONVERTED_WITH_ISO_TIMES);
  }

  /**
   * Whether the caller reads ISO 8601 text as the time that it spells. One with patterns of its
   * own, such as yyyy-dd-MM, might read another time.
   */
  public boolean readsIsoTimes() {
    return reading == Reading.CONVERTED_WITH_ISO_TIMES;
  }

  boolean isOfId() {
    return path.equals(Collections.singletonList(FieldNames.ID));
  }

  /** The ids that documents which pass can have. */
  IdSet ids() {
    if (!isOfId() || comparison == Comparison.NOT_NULL) {
      return IdSet.ALL;
    }
    if (comparison == Comparison.IN || comparison == Comparison.IS_NULL) {
      return IdSet.of(
          values.stream().map(id -> IdRange.only((byte[]) id)).collect(Collectors.toList()));
    }
    byte[] id = (byte[]) values.get(0);
    byte[] lowest = IdRange.ALL.from();
    switch (comparison) {
      case LESS:
        return IdSet.between(lowest, id);
      case AT_MOST:
        return IdSet.between(lowest, IdRange.successor(id));
      case GREATER:
        return IdSet.between(IdRange.successor(id), null);
      case AT_LEAST:
        return IdSet.between(id, null);
      default:
        return IdSet.of(
            Arrays.asList(new IdRange(lowest, id), new IdRange(IdRange.successor(id), null)));
    }
  }

  void write(DataOutput out) throws IOException {
    WritableUtils.writeStringArray(out, path.toArray(new String[0]));
    Wire.writeScalarShape(out, shape);
    out.writeUTF(comparison.name());
    out.writeUTF(reading.name());
    out.writeInt(values.size());
    for (Object value : values) {
      if (value instanceof byte[]) {
        Wire.writeBytes(out, (byte[]) value);
      } else if (value instanceof Double) {
        out.writeDouble((Double) value);
      } else {
        out.writeLong((Long) value);
      }
    }
  }

  static FieldTest read(DataInput in) throws IOException {
    List<String> path = Arrays.asList(WritableUtils.readStringArray(in));
    Shape shape = Wire.readScalarShape(in);
    Type type = shape.type();
    Comparison comparison = Comparison.valueOf(in.readUTF());
    Reading reading = Reading.valueOf(in.readUTF());
    List<Object> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      if (type == Type.STRING || type == Type.BINARY) {
        values.add(Wire.readBytes(in));
      } else if (type == Type.DOUBLE) {
        values.add(in.readDouble());
      } else {
        values.add(in.readLong());
      }
    }
    return new FieldTest(path, shape, comparison, values, reading);
  }
}
