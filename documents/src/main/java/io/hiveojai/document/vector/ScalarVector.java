package io.hiveojai.document.vector;

import io.hiveojai.document.ValueSink;
import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Scalars of one shape. Only the arrays that the shape uses have room. */
public final class ScalarVector implements ValueVector {
  public int size;

  /** Booleans as 0 and 1, integers, days, milliseconds, seconds, and a small decimal's digits. */
  public long[] longs = {};

  public double[] doubles = {};
  public int[] nanos = {};

  /** Text, binary values and the digits of large decimals, one after another. */
  public byte[] bytes = {};

  /** Value {@code i} is the bytes from {@code offsets[i]} up to {@code offsets[i + 1]}. */
  public int[] offsets = {0};

  /** If this is set, value {@code i} is the dictionary's value {@code codes[i]}. */
  public @Nullable ScalarVector dictionary;

  public int[] codes = {};

  private final Shape shape;
  private final Type type;
  private final boolean holdsBytes;
  private int capacity;

  public ScalarVector(Shape shape) {
    this.shape = shape;
    type = shape.type();
    holdsBytes = type == Type.STRING || type == Type.BINARY || !shape.hasSmallDigits();
  }

  public static ScalarVector ofBytes() {
    return new ScalarVector(Shape.of(Type.BINARY));
  }

  public Shape shape() {
    return shape;
  }

  public boolean holdsBytes() {
    return holdsBytes;
  }

  public boolean holdsDoubles() {
    return type == Type.FLOAT || type == Type.DOUBLE;
  }

  /** Makes room for this many values, and keeps those that it has. */
  public void reserve(int count) {
    if (count <= capacity) {
      return;
    }
    capacity = Math.max(count, capacity + capacity / 2);
    if (holdsBytes) {
      offsets = Arrays.copyOf(offsets, capacity + 1);
    } else if (holdsDoubles()) {
      doubles = Arrays.copyOf(doubles, capacity);
    } else {
      longs = Arrays.copyOf(longs, capacity);
      nanos = Arrays.copyOf(nanos, type == Type.TIMESTAMP ? capacity : 0);
    }
  }

  /** Adds a value that is still to be set, and returns its index. */
  public int add() {
    reserve(size + 1);
    return size++;
  }

  public void addBytes(byte[] source, int start, int length) {
    int index = add();
    int at = offsets[index];
    if (length > bytes.length - at) {
      bytes = Arrays.copyOf(bytes, Math.max(at + length, bytes.length + bytes.length / 2));
    }
    System.arraycopy(source, start, bytes, at, length);
    offsets[index + 1] = at + length;
  }

  /** The vector whose {@link #bytes} hold the values: the dictionary, or else this one. */
  public ScalarVector entries() {
    return dictionary == null ? this : dictionary;
  }

  /** The index of a value in {@link #entries}. */
  public int entryOf(int index) {
    return dictionary == null ? index : codes[index];
  }

  /** The number of bytes of a value, in a vector that has no dictionary. */
  public int length(int index) {
    return offsets[index + 1] - offsets[index];
  }

  public byte[] copyBytes(int index) {
    ScalarVector entries = entries();
    int entry = entryOf(index);
    return Arrays.copyOfRange(entries.bytes, entries.offsets[entry], entries.offsets[entry + 1]);
  }

  @Override
  public void push(int index, ValueSink sink) {
    switch (type) {
      case STRING:
      case BINARY:
        entries().pushBytes(entryOf(index), sink);
        break;
      case BOOLEAN:
        sink.putBoolean(longs[index] != 0);
        break;
      case FLOAT:
        sink.putFloat((float) doubles[index]);
        break;
      case DOUBLE:
        sink.putDouble(doubles[index]);
        break;
      case DECIMAL:
        if (holdsBytes) {
          sink.putDecimal(new BigDecimal(new BigInteger(copyBytes(index)), shape.scale()));
        } else {
          sink.putDecimal(longs[index], shape.scale());
        }
        break;
      case DATE:
        sink.putDate((int) longs[index]);
        break;
      case TIME:
        sink.putTime((int) longs[index]);
        break;
      case TIMESTAMP:
        sink.putTimestamp(longs[index], nanos[index]);
        break;
      case INTERVAL:
        sink.putInterval(longs[index]);
        break;
      default:
        sink.putInteger(type, longs[index]);
    }
  }

  private void pushBytes(int index, ValueSink sink) {
    if (type == Type.STRING) {
      sink.putString(bytes, offsets[index], length(index));
    } else {
      sink.putBinary(bytes, offsets[index], length(index));
    }
  }
}
