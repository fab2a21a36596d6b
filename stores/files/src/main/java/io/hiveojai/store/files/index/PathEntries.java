package io.hiveojai.store.files.index;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Collects the hashes and the classes of the values at one path, with the blocks that have them.
 */
final class PathEntries extends TextSink {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final Shape TEXT = Shape.of(Type.STRING);
  private static final Shape DOUBLE = Shape.of(Type.DOUBLE);

  final Map<Shape, BitSet> blocksByClass = new LinkedHashMap<>();

  /** The block that the next documents are in. */
  int block;

  private final LongStream.Builder entries = LongStream.builder();
  private final int blocks;
  private final Step first;
  private Shape lastClass = IndexKeys.OTHER;
  private int lastBlock = -1;

  PathEntries(List<String> path, int blocks) {
    this.blocks = blocks;
    ValueSink next = this;
    for (int depth = path.size() - 1; depth > 0; depth--) {
      next = new Step(path.get(depth), next);
    }
    first = new Step(path.get(0), next);
  }

  /** An entry is a hash and a block in one number, so that entries sort by hash. */
  static long entryOf(int hash, int block, int blocks) {
    return Integer.toUnsignedLong(hash) * blocks + block;
  }

  /** The sink for the next document. */
  MapSink document() {
    return first.putMap();
  }

  /** In ascending order, and each once. */
  long[] sorted() {
    long[] all = entries.build().toArray();
    Arrays.sort(all);
    int count = 0;
    for (long entry : all) {
      if (count == 0 || entry != all[count - 1]) {
        all[count++] = entry;
      }
    }
    return Arrays.copyOf(all, count);
  }

  private void add(Shape valueClass, int hash) {
    entries.add(entryOf(hash, block, blocks));
    addClass(valueClass);
  }

  @SuppressWarnings("ReferenceEquality") // An equal shape only costs the look-up.
  private void addClass(Shape valueClass) {
    if (valueClass != lastClass || block != lastBlock) {
      blocksByClass.computeIfAbsent(valueClass, key -> new BitSet()).set(block);
      lastClass = valueClass;
      lastBlock = block;
    }
  }

  @Override
  public void putNull() {}

  @Override
  public void putBoolean(boolean value) {
    add(Shape.of(Type.BOOLEAN), IndexKeys.hashOf(value ? 1L : 0L));
  }

  @Override
  public void putInteger(Type type, long value) {
    add(IndexKeys.classOf(value), IndexKeys.hashOf(value));
  }

  @Override
  public void putDouble(double value) {
    add(Double.isNaN(value) ? IndexKeys.OTHER : DOUBLE, IndexKeys.hashOf(value));
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    boolean usual = scale >= 0 && scale <= Shape.MOST_DIGITS;
    add(
        usual ? Shape.decimal(BigDecimal.valueOf(unscaled).precision(), scale) : IndexKeys.OTHER,
        IndexKeys.hashOf(unscaled));
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    Long integer = IndexKeys.integerIn(utf8, offset, length);
    if (integer == null) {
      add(TEXT, IndexKeys.hashOf(utf8, offset, length));
    } else {
      putInteger(Type.LONG, integer);
    }
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    add(Shape.of(Type.BINARY), IndexKeys.hashOf(bytes, offset, length));
  }

  @Override
  public void putDate(int epochDay) {
    add(Shape.of(Type.DATE), IndexKeys.hashOf((long) epochDay));
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    add(Shape.of(Type.TIMESTAMP), IndexKeys.hashOf(epochSecond * NANOS_PER_SECOND + nanos));
  }

  @Override
  public void putInterval(long millis) {
    addClass(IndexKeys.OTHER);
  }

  /** {@link TextSink} sends every other scalar here, or to {@link #putQuoted}. */
  @Override
  protected void putBare(String text) {
    addClass(IndexKeys.OTHER);
  }

  @Override
  protected void putQuoted(String text) {
    addClass(IndexKeys.OTHER);
  }

  @Override
  public ArraySink putArray() {
    addClass(IndexKeys.OTHER);
    return DiscardingSink.ALL;
  }

  @Override
  public MapSink putMap() {
    addClass(IndexKeys.OTHER);
    return DiscardingSink.ALL;
  }

  /** Follows one key of the path, in any letter case. Any value but a map or a null is in doubt. */
  private final class Step extends TextSink implements MapSink {
    private final String key;
    private final ValueSink next;
    private boolean found;

    Step(String key, ValueSink next) {
      this.key = FieldNames.fold(key);
      this.next = next;
    }

    @Override
    public MapSink putMap() {
      found = false;
      return this;
    }

    @Override
    public @Nullable ValueSink field(String name) {
      if (!FieldNames.fold(name).equals(key)) {
        return null;
      } else if (found) {
        addClass(IndexKeys.OTHER);
      }
      found = true;
      return next;
    }

    @Override
    public void end() {}

    @Override
    public void putNull() {}

    @Override
    public void putString(byte[] utf8, int offset, int length) {
      addClass(IndexKeys.OTHER);
    }

    @Override
    protected void putBare(String text) {
      addClass(IndexKeys.OTHER);
    }

    @Override
    protected void putQuoted(String text) {
      addClass(IndexKeys.OTHER);
    }

    @Override
    public ArraySink putArray() {
      return PathEntries.this.putArray();
    }
  }
}
