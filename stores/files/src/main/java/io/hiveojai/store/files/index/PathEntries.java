package io.hiveojai.store.files.index;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.IsoTime;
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
  private static final double TOO_MANY_DIGITS = Math.pow(10, ValueClass.DIGITS_IN_A_DOUBLE);

  final Map<Integer, BitSet> blocksByClass = new LinkedHashMap<>();

  /** The block that the next documents are in. */
  int block;

  private final LongStream.Builder entries = LongStream.builder();
  private final int blocks;
  private final Step first;
  private final IsoTime time = new IsoTime();
  private int lastClass = ValueClass.OTHER;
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

  private void add(int valueClass, int hash) {
    entries.add(entryOf(hash, block, blocks));
    addClass(valueClass);
  }

  private void addClass(int valueClass) {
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
    add(ValueClass.BOOLEAN, IndexKeys.hashOf(value ? 1L : 0L));
  }

  @Override
  public void putInteger(Type type, long value) {
    add(ValueClass.ofInteger(value), IndexKeys.hashOf(value));
  }

  @Override
  public void putDouble(double value) {
    add(classOf(value), IndexKeys.hashOf(value));
  }

  /** A DECIMAL column reads a double as the shortest decimal whose nearest double it is. */
  private static int classOf(double value) {
    double power = 1;
    for (int scale = 0; scale <= DIGITS_IN_A_LONG; scale++, power *= 10) {
      double digits = Math.rint(value * power);
      if (Math.abs(digits) >= TOO_MANY_DIGITS) {
        break;
      } else if (digits / power == value) {
        return ValueClass.ofDecimal((long) digits, scale);
      }
    }
    return Double.isNaN(value) ? ValueClass.OTHER : ValueClass.DOUBLE;
  }

  @Override
  public void putDecimal(long unscaled, int scale) {
    if (scale >= 0 && scale <= DIGITS_IN_A_LONG) {
      add(ValueClass.ofDecimal(unscaled, scale), IndexKeys.hashOfDecimal(unscaled, scale));
    } else {
      addClass(ValueClass.OTHER);
    }
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    Long integer = IndexKeys.integerIn(utf8, offset, length);
    if (integer != null) {
      putInteger(Type.LONG, integer);
    } else if (IndexKeys.parseTime(time, utf8, offset, length)) {
      addTime(time.epochSecond(), time.nanos(), ValueClass.DATE_TEXT, ValueClass.TIMESTAMP_TEXT);
    } else {
      add(ValueClass.TEXT, IndexKeys.hashOf(utf8, offset, length));
    }
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    add(ValueClass.BINARY, IndexKeys.hashOf(bytes, offset, length));
  }

  @Override
  public void putDate(int epochDay) {
    putTimestamp((long) epochDay * IsoTime.SECONDS_PER_DAY, 0);
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    addTime(epochSecond, nanos, ValueClass.DATE, ValueClass.TIMESTAMP);
  }

  private void addTime(long epochSecond, int nanos, int atMidnight, int otherwise) {
    int day = (int) (epochSecond / IsoTime.SECONDS_PER_DAY);
    boolean midnight = nanos == 0 && epochSecond == (long) day * IsoTime.SECONDS_PER_DAY;
    add(midnight ? atMidnight : otherwise, IndexKeys.hashOfTime(epochSecond, nanos));
  }

  @Override
  public void putInterval(long millis) {
    addClass(ValueClass.OTHER);
  }

  /** {@link TextSink} sends every other scalar here, or to {@link #putQuoted}. */
  @Override
  protected void putBare(String text) {
    addClass(ValueClass.OTHER);
  }

  @Override
  protected void putQuoted(String text) {
    addClass(ValueClass.OTHER);
  }

  @Override
  public ArraySink putArray() {
    addClass(ValueClass.OTHER);
    return DiscardingSink.ALL;
  }

  @Override
  public MapSink putMap() {
    addClass(ValueClass.OTHER);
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
        addClass(ValueClass.OTHER);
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
      addClass(ValueClass.OTHER);
    }

    @Override
    protected void putBare(String text) {
      addClass(ValueClass.OTHER);
    }

    @Override
    protected void putQuoted(String text) {
      addClass(ValueClass.OTHER);
    }

    @Override
    public ArraySink putArray() {
      return PathEntries.this.putArray();
    }
  }
}
