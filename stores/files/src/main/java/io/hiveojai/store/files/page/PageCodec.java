package io.hiveojai.store.files.page;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import java.util.Arrays;
import org.ojai.Value.Type;

/**
 * Encodes and decodes the values of one column in one block of documents. The caller records how
 * many there are. An instance reuses its buffers, and so serves one thread.
 */
public final class PageCodec {
  private final ByteCodec bytes = new ByteCodec();
  private final IntegerCodec integers = new IntegerCodec(bytes);
  private final DoubleCodec doubles = new DoubleCodec(integers);
  private final StringCodec strings = new StringCodec(bytes, integers);
  private long[] widened = {};

  public void write(ScalarVector values, ByteBuilder out) {
    if (values.holdsBytes()) {
      out.write(values.dictionary == null ? 0 : 1);
      if (values.dictionary == null) {
        strings.write(values, out);
      } else {
        writeInts(values.codes, values.size, out);
      }
    } else if (values.holdsDoubles()) {
      doubles.write(values, out);
    } else {
      integers.write(values.longs, values.size, out);
      if (values.shape().type() == Type.TIMESTAMP) {
        writeInts(values.nanos, values.size, out);
      }
    }
  }

  /** Returns true if the page holds codes. The caller must then give the vector its dictionary. */
  public boolean read(DocumentDecoder in, int count, ScalarVector into) {
    into.size = count;
    into.dictionary = null;
    if (into.holdsBytes() && in.readTag() != 0) {
      into.codes = into.codes.length < count ? new int[count + count / 8] : into.codes;
      readInts(in, into.codes, count);
      return true;
    }
    into.reserve(count);
    if (into.holdsBytes()) {
      strings.read(in, into);
    } else if (into.holdsDoubles()) {
      doubles.read(in, into);
    } else {
      integers.read(in, into.longs, count);
      if (into.shape().type() == Type.TIMESTAMP) {
        readInts(in, into.nanos, count);
      }
    }
    return false;
  }

  /** As {@link #write}, for values whose number the reader does not know. */
  public void writeCounted(ScalarVector values, ByteBuilder out) {
    out.writeVarint(values.size);
    write(values, out);
  }

  public ScalarVector readCounted(DocumentDecoder in, Shape shape) {
    ScalarVector values = new ScalarVector(shape);
    read(in, in.readCount(), values);
    return values;
  }

  public void writeInts(int[] values, int count, ByteBuilder out) {
    widened = IntegerCodec.atLeast(widened, count);
    for (int i = 0; i < count; i++) {
      widened[i] = values[i];
    }
    integers.write(widened, count, out);
  }

  public void readInts(DocumentDecoder in, int[] into, int count) {
    widened = IntegerCodec.atLeast(widened, count);
    integers.read(in, widened, count);
    for (int i = 0; i < count; i++) {
      into[i] = (int) widened[i];
    }
  }

  public void writeCountedInts(int[] values, ByteBuilder out) {
    out.writeVarint(values.length);
    writeInts(values, values.length, out);
  }

  public int[] readCountedInts(DocumentDecoder in) {
    int[] values = new int[in.readCount()];
    readInts(in, values, values.length);
    return values;
  }

  public void writeCountedBytes(byte[] values, ByteBuilder out) {
    out.writeVarint(values.length);
    bytes.write(values, values.length, out);
  }

  public byte[] readCountedBytes(DocumentDecoder in) {
    byte[] values = new byte[in.readCount()];
    bytes.read(in, values, values.length);
    return values;
  }

  /** Writes the tags of at least one slot. */
  public void writeTags(byte[] tags, int count, ByteBuilder out) {
    bytes.writePlane(tags, count, out);
  }

  /** Reads a union's tags, and works out its offsets and counts. */
  public void readTags(DocumentDecoder in, int count, UnionVector into) {
    into.reserve(count);
    int shared = bytes.readPlane(in, into.tags, count);
    if (shared != ByteCodec.VARIED) {
      into.share(shared, count);
      return;
    }
    into.sharedTag = UnionVector.MIXED;
    byte[] tags = into.tags;
    int[] offsets = into.offsets;
    int[] counts = into.counts;
    Arrays.fill(counts, 0);
    for (int i = 0; i < count; i++) {
      offsets[i] = counts[tags[i]]++;
    }
  }
}
