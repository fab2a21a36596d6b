package io.hiveojai.store.files.format;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.files.fs.DamagedFileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.paimon.fs.Path;

/**
 * A CRC-32 for each 8 KB block of a data file. Parquet's own CRCs cover only the bodies of pages,
 * and leave out the page headers, the page indexes and the footer.
 *
 * <p>The checksums are the last field of the footer, under the field id that Parquet reserves for
 * extensions, so the file is still Parquet to any reader. The file's <i>tail</i> starts there:
 *
 * <pre>
 * field header, field length, block CRCs, bytes before the tail (8), CRC of the tail (4),
 * Thrift's stop byte, footer length (4), "PAR1"
 * </pre>
 */
final class BlockChecksums {
  static final int BLOCK_BYTES = 8 << 10;

  /** Thrift's stop byte, the footer's length and the magic number end every Parquet file. */
  static final int PARQUET_END_BYTES = 9;

  private static final int MAGIC = 0x31524150;
  private static final byte[] FIELD_HEADER = {0x08, (byte) 0xFF, (byte) 0xFF, 0x01};
  private static final int TAIL_CRC_FROM_END = PARQUET_END_BYTES + Integer.BYTES;
  private static final int COVERED_FROM_END = TAIL_CRC_FROM_END + Long.BYTES;

  private final Path file;
  private final long covered;
  private final ByteBuffer tail;
  private final int firstCrcAt;

  private BlockChecksums(Path file, long covered, ByteBuffer tail) {
    this.file = file;
    this.covered = covered;
    this.tail = tail;
    firstCrcAt = fieldStart(covered).length;
  }

  /** Reads bytes of the file as they are stored. */
  interface Source {
    void read(long position, byte[] into, int offset, int length) throws IOException;
  }

  static BlockChecksums read(Path file, long length, Source source) throws IOException {
    ByteBuffer end = lastBytes(source, length, (int) Math.min(length, BLOCK_BYTES));
    long covered = end.getLong(end.limit() - COVERED_FROM_END);
    if (covered >= 0 && covered < length && tailBytes(covered) == length - covered) {
      int size = tailBytes(covered);
      ByteBuffer tail =
          size <= end.limit()
              ? littleEndian(
                  ByteBuffer.wrap(end.array(), end.arrayOffset() + end.limit() - size, size)
                      .slice())
              : lastBytes(source, length, size);
      if (tail.getInt(size - TAIL_CRC_FROM_END) == crcOfTail(tail)) {
        return new BlockChecksums(file, covered, tail);
      }
    }
    throw DamagedFileException.damaged(file, "its footer does not match its checksum");
  }

  /** Checks bytes that start at a block, and end at a block or at the end of the file. */
  void check(long position, byte[] bytes, int offset, int length) throws DamagedFileException {
    for (int done = 0; done < length && position + done < covered; done += BLOCK_BYTES) {
      long start = position + done;
      int size = (int) Math.min(BLOCK_BYTES, covered - start);
      int expected = tail.getInt(firstCrcAt + (int) (start / BLOCK_BYTES) * Integer.BYTES);
      if (crcOf(bytes, offset + done, size) != expected) {
        throw DamagedFileException.damaged(
            file, "the " + size + " bytes from byte " + start + " do not match their checksum");
      }
    }
  }

  static int crcOf(byte[] bytes, int offset, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  /** Whether these last {@link #PARQUET_END_BYTES} end a Parquet file. */
  static boolean isParquetEnd(byte[] end) {
    return end[0] == 0 && littleEndian(ByteBuffer.wrap(end)).getInt(1 + Integer.BYTES) == MAGIC;
  }

  /** Builds the tail. It follows {@code covered} bytes, and replaces Parquet's {@code end}. */
  static byte[] tail(long covered, int[] crcs, byte[] end) {
    ByteBuffer tail = littleEndian(ByteBuffer.allocate(tailBytes(covered)));
    int footerBytes = littleEndian(ByteBuffer.wrap(end)).getInt(1);
    tail.put(fieldStart(covered));
    for (int crc : crcs) {
      tail.putInt(crc);
    }
    tail.putLong(covered).putInt(0).put((byte) 0);
    tail.putInt(footerBytes + tail.limit() - PARQUET_END_BYTES).putInt(MAGIC);
    return tail.putInt(tail.limit() - TAIL_CRC_FROM_END, crcOfTail(tail)).array();
  }

  private static int crcOfTail(ByteBuffer tail) {
    int end = tail.arrayOffset() + tail.limit();
    CRC32 crc = new CRC32();
    crc.update(tail.array(), tail.arrayOffset(), tail.limit() - TAIL_CRC_FROM_END);
    crc.update(tail.array(), end - PARQUET_END_BYTES, PARQUET_END_BYTES);
    return (int) crc.getValue();
  }

  private static int tailBytes(long covered) {
    return fieldStart(covered).length + fieldBytes(covered) + PARQUET_END_BYTES;
  }

  private static int fieldBytes(long covered) {
    int blocks = (int) ((covered + BLOCK_BYTES - 1) / BLOCK_BYTES);
    return blocks * Integer.BYTES + Long.BYTES + Integer.BYTES;
  }

  /** The field's header, and its length as a varint. */
  private static byte[] fieldStart(long covered) {
    ByteBuilder start = new ByteBuilder();
    start.write(FIELD_HEADER, 0, FIELD_HEADER.length);
    start.writeVarint(fieldBytes(covered));
    return start.toArray();
  }

  private static ByteBuffer lastBytes(Source source, long length, int count) throws IOException {
    byte[] bytes = new byte[count];
    source.read(length - count, bytes, 0, count);
    return littleEndian(ByteBuffer.wrap(bytes));
  }

  private static ByteBuffer littleEndian(ByteBuffer bytes) {
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }
}
