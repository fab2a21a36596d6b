package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.paimon.codegen.NormalizedKeyComputer;
import org.apache.paimon.codegen.RecordComparator;
import org.apache.paimon.compression.CompressOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryRowWriter;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.BinaryRowSerializer;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.memory.HeapMemorySegmentPool;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.options.MemorySize;
import org.apache.paimon.sort.BinaryExternalSortBuffer;
import org.apache.paimon.sort.BinaryInMemorySortBuffer;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.MutableObjectIterator;

/** Sorts encoded documents by bucket and id, keeping the last of each id. Spills to disk. */
public final class DocumentSorter implements Closeable {
  /** A record's key is the bucket in two bytes, and then the id. */
  private static final int KEY = 0;

  private static final int ARRIVAL = 1;
  private static final int FIELDS = 2;

  /** The position in {@link LargeDocuments} of a document that is too large for the record. */
  private static final int LARGE_AT = 3;

  private static final RowType ROW =
      RowType.of(DataTypes.BYTES(), DataTypes.BIGINT(), DataTypes.BYTES(), DataTypes.BIGINT());

  /** The one spill codec of Paimon's that is pure Java. */
  private static final String CODEC = "lzo";

  private static final int PAGE_BYTES = 64 << 10;
  private static final int MERGED_AT_ONCE = 128;
  private static final long SMALLEST_BUFFER = 8 << 20;
  private static final long LARGEST_BUFFER = 256 << 20;

  private final ByteBuilder key = new ByteBuilder();
  private final BinaryRow row = new BinaryRow(ROW.getFieldCount());
  private final BinaryRowWriter rowWriter = new BinaryRowWriter(row);
  private final BinaryExternalSortBuffer buffer;
  private final SpillFolder spill = new SpillFolder();
  private final LargeDocuments large = new LargeDocuments(spill);
  private long arrivals;

  public DocumentSorter() {
    // A JVM may run several tasks, and a task several writers.
    long eighth = Runtime.getRuntime().maxMemory() / 8;
    long bytes = Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, eighth));
    RecordComparator order = DocumentSorter::compare;
    BinaryInMemorySortBuffer memory =
        BinaryInMemorySortBuffer.createBuffer(
            new IdPrefix(),
            new InternalRowSerializer(ROW),
            order,
            new HeapMemorySegmentPool(bytes, PAGE_BYTES));
    buffer =
        new BinaryExternalSortBuffer(
            new BinaryRowSerializer(ROW.getFieldCount()),
            order,
            PAGE_BYTES,
            memory,
            spill.manager(),
            MERGED_AT_ONCE,
            new CompressOptions(CODEC, 1),
            MemorySize.MAX_VALUE);
  }

  public void add(int bucket, ByteBuilder id, ByteBuilder fields) throws IOException {
    try {
      write(bucket, id, fields);
    } catch (IOException e) {
      throw new IOException("Cannot sort documents in " + spill.parent + ": " + e.getMessage(), e);
    }
  }

  private void write(int bucket, ByteBuilder id, ByteBuilder fields) throws IOException {
    key.clear();
    key.write((byte) (bucket >> Byte.SIZE));
    key.write((byte) bucket);
    key.write(id.array(), 0, id.length());
    rowWriter.reset();
    rowWriter.writeBinary(KEY, key.array(), 0, key.length());
    rowWriter.writeLong(ARRIVAL, arrivals++);
    if (fields.length() < LargeDocuments.LARGE_BYTES) {
      rowWriter.writeBinary(FIELDS, fields.array(), 0, fields.length());
      rowWriter.setNullAt(LARGE_AT);
    } else {
      rowWriter.setNullAt(FIELDS);
      rowWriter.writeLong(LARGE_AT, large.add(fields));
    }
    rowWriter.complete();
    buffer.write(row);
  }

  public boolean isEmpty() {
    return arrivals == 0;
  }

  public void drain(Receiver receiver) throws IOException {
    for (Cursor sorted = sorted(); sorted.next(receiver); ) {
      // The receiver does the work.
    }
  }

  /** Nothing may be added afterwards. */
  public Cursor sorted() throws IOException {
    MutableObjectIterator<BinaryRow> sorted = buffer.sortedIterator();
    return new Cursor() {
      private BinaryRow row = new BinaryRow(ROW.getFieldCount());
      private byte[] previous = {};

      @Override
      public boolean next(Receiver receiver) throws IOException {
        for (BinaryRow next; (next = sorted.next(row)) != null; ) {
          row = next;
          byte[] current = next.getBinary(KEY);
          if (!Arrays.equals(current, previous)) {
            previous = current;
            receiver.accept(
                ByteBuffer.wrap(current).getShort(),
                Arrays.copyOfRange(current, Short.BYTES, current.length),
                next.isNullAt(FIELDS)
                    ? large.read(next.getLong(LARGE_AT))
                    : next.getBinary(FIELDS));
            return true;
          }
        }
        return false;
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (SpillFolder last = spill;
        LargeDocuments first = large) {
      buffer.clear();
    }
  }

  /**
   * Orders by key, and then newest first. BinaryRow stores bytes and strings alike, and reading the
   * key as a string saves a copy.
   */
  private static int compare(InternalRow left, InternalRow right) {
    int byId = left.getString(KEY).compareTo(right.getString(KEY));
    return byId != 0 ? byId : Long.compare(right.getLong(ARRIVAL), left.getLong(ARRIVAL));
  }

  /** The sorted documents, one at a time. */
  public interface Cursor {
    /** Returns false after the last. */
    boolean next(Receiver receiver) throws IOException;
  }

  /** Takes one document, and may keep the arrays. */
  public interface Receiver {
    void accept(int bucket, byte[] id, byte[] fields) throws IOException;
  }

  /** Keeps the start of each id in the sort's index, which settles most comparisons. */
  private static final class IdPrefix implements NormalizedKeyComputer {
    private static final int BYTES = 3 * Long.BYTES;

    @Override
    public void putKey(InternalRow record, MemorySegment target, int offset) {
      BinaryString id = record.getString(KEY);
      for (int word = 0; word < BYTES; word += Long.BYTES) {
        long bits = 0;
        for (int i = word; i < word + Long.BYTES; i++) {
          bits = (bits << Byte.SIZE) | (i < id.getSizeInBytes() ? id.byteAt(i) & 0xFF : 0);
        }
        target.putLong(offset + word, bits);
      }
    }

    @Override
    public int compareKey(MemorySegment left, int leftAt, MemorySegment right, int rightAt) {
      for (int word = 0; word < BYTES; word += Long.BYTES) {
        long a = left.getLong(leftAt + word);
        long b = right.getLong(rightAt + word);
        if (a != b) {
          return Long.compareUnsigned(a, b);
        }
      }
      return 0;
    }

    @Override
    public void swapKey(MemorySegment left, int leftAt, MemorySegment right, int rightAt) {
      for (int word = 0; word < BYTES; word += Long.BYTES) {
        long held = left.getLong(leftAt + word);
        left.putLong(leftAt + word, right.getLong(rightAt + word));
        right.putLong(rightAt + word, held);
      }
    }

    @Override
    public int getNumKeyBytes() {
      return BYTES;
    }

    @Override
    public boolean isKeyFullyDetermines() {
      return false;
    }

    @Override
    public boolean invertKey() {
      return false;
    }
  }
}
