package io.hiveojai.document.vector;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ojai.Value.Type;

/**
 * The values of one field in a batch of documents, all of one shape, in plain arrays that a store
 * fills and readers loop over. Only the arrays that the shape uses have room.
 */
public final class ValueVector {
  /** True where a struct's member is absent, or where an element or a map's value is null. */
  public boolean[] nulls = {};

  /** If false, {@link #nulls} is all false. */
  public boolean hasNulls;

  /** Booleans as 0 and 1, integers, days, seconds, and the digits of a small decimal. */
  public long[] longs = {};

  public double[] doubles = {};
  public int[] nanos = {};

  /** The byte arrays that hold text, binary values, and the digits of large decimals. */
  public byte[][] arrays = {};

  /**
   * Where each row's bytes start in {@link #arrays}. For an array or a map, where its entries start
   * in the child vectors.
   */
  public int[] starts = {};

  public int[] lengths = {};

  private final Shape shape;
  private final String[] names;
  private final ValueVector[] children;

  public ValueVector(Shape shape) {
    this.shape = shape;
    names = shape.members().keySet().toArray(new String[0]);
    Stream<Shape> inner = shape.members().values().stream();
    if (shape.type() == Type.ARRAY) {
      inner = Stream.of(shape.content());
    } else if (shape.type() == Type.MAP && !shape.isStruct()) {
      inner = Stream.of(shape.content(), Shape.of(Type.STRING));
    }
    children = inner.map(ValueVector::new).toArray(ValueVector[]::new);
  }

  public Shape shape() {
    return shape;
  }

  /** A struct's member, which is null wherever the struct is. */
  public ValueVector member(String name) {
    return children[Arrays.asList(names).indexOf(name)];
  }

  /** The member at a path that {@link Shape#follow} gave. */
  public ValueVector at(List<String> path) {
    return path.isEmpty() ? this : member(path.get(0)).at(path.subList(1, path.size()));
  }

  /** An array's elements or a map's values. */
  public ValueVector content() {
    return children[0];
  }

  public ValueVector keys() {
    return children[1];
  }

  /** Makes room for this many values, of which none is null, and forgets the old ones. */
  public void reset(int size) {
    if (nulls.length < size) {
      allocate(Math.max(size, 2 * nulls.length));
    } else if (hasNulls) {
      Arrays.fill(nulls, false);
    }
    hasNulls = false;
  }

  /** Compares the bytes at a row with others, as unsigned numbers. */
  public int compareBytes(int row, byte[] other, int start, int length) {
    byte[] mine = arrays[row];
    int at = starts[row];
    int common = Math.min(lengths[row], length);
    for (int i = 0; i < common; i++) {
      if (mine[at + i] != other[start + i]) {
        return (mine[at + i] & 0xFF) - (other[start + i] & 0xFF);
      }
    }
    return lengths[row] - length;
  }

  public byte[] copyBytes(int row) {
    return Arrays.copyOfRange(arrays[row], starts[row], starts[row] + lengths[row]);
  }

  public void push(int row, ValueSink sink) {
    if (nulls[row]) {
      sink.putNull();
      return;
    }
    switch (shape.type()) {
      case BOOLEAN:
        sink.putBoolean(longs[row] != 0);
        break;
      case FLOAT:
        sink.putFloat((float) doubles[row]);
        break;
      case DOUBLE:
        sink.putDouble(doubles[row]);
        break;
      case DECIMAL:
        if (shape.hasSmallDigits()) {
          sink.putDecimal(longs[row], shape.scale());
        } else {
          sink.putDecimal(new BigDecimal(new BigInteger(copyBytes(row)), shape.scale()));
        }
        break;
      case STRING:
        sink.putString(arrays[row], starts[row], lengths[row]);
        break;
      case BINARY:
        sink.putBinary(arrays[row], starts[row], lengths[row]);
        break;
      case DATE:
        sink.putDate((int) longs[row]);
        break;
      case TIMESTAMP:
        sink.putTimestamp(longs[row], nanos[row]);
        break;
      case ARRAY:
        pushElements(row, sink.putArray());
        break;
      case MAP:
        MapSink fields = sink.putMap();
        pushFields(row, fields);
        fields.end();
        break;
      default:
        sink.putInteger(shape.type(), longs[row]);
    }
  }

  /** Pushes a struct's members or a map's entries, and leaves the sink open. */
  public void pushFields(int row, MapSink fields) {
    if (shape.isStruct()) {
      for (int i = 0; i < names.length; i++) {
        ValueSink sink = children[i].nulls[row] ? null : fields.field(names[i]);
        if (sink != null) {
          children[i].push(row, sink);
        }
      }
      return;
    }
    ValueVector keys = keys();
    for (int i = starts[row]; i < starts[row] + lengths[row]; i++) {
      ValueSink sink = fields.field(keys.arrays[i], keys.starts[i], keys.lengths[i]);
      if (sink != null) {
        content().push(i, sink);
      }
    }
  }

  private void pushElements(int row, ArraySink elements) {
    for (int i = starts[row]; i < starts[row] + lengths[row]; i++) {
      content().push(i, elements.element());
    }
    elements.end();
  }

  private void allocate(int capacity) {
    Type type = shape.type();
    nulls = new boolean[capacity];
    boolean bytes = type == Type.STRING || type == Type.BINARY || !shape.hasSmallDigits();
    if (bytes || (!type.isScalar() && !shape.isStruct())) {
      arrays = new byte[bytes ? capacity : 0][];
      starts = new int[capacity];
      lengths = new int[capacity];
    } else if (type == Type.FLOAT || type == Type.DOUBLE) {
      doubles = new double[capacity];
    } else if (type.isScalar()) {
      longs = new long[capacity];
      nanos = new int[type == Type.TIMESTAMP ? capacity : 0];
    }
  }
}
