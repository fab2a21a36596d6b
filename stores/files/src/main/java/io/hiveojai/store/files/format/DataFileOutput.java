package io.hiveojai.store.files.format;

import static io.hiveojai.store.files.format.BlockChecksums.BLOCK_BYTES;
import static io.hiveojai.store.files.format.BlockChecksums.PARQUET_END_BYTES;

import com.google.common.base.Preconditions;
import io.hiveojai.store.files.fs.ForwardingFileIO;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;

/** Writes a Parquet file, and adds {@link BlockChecksums} to its footer. */
public final class DataFileOutput extends PositionOutputStream {
  private static final int BYTES_AT_ONCE = 8 * BLOCK_BYTES;

  private final OutputStream file;
  private final IntStream.Builder crcs = IntStream.builder();

  /** The last few bytes are always held back, as the checksums go in before the file's end. */
  private final byte[] held = new byte[BYTES_AT_ONCE + PARQUET_END_BYTES];

  private int heldBytes;
  private long written;
  private boolean finished;

  private DataFileOutput(OutputStream file) {
    this.file = file;
  }

  /** Wraps a FileIO so that every file that it creates gets checksums. */
  public static FileIO on(FileIO io) {
    return new ForwardingFileIO(io) {
      private static final long serialVersionUID = 1;

      @Override
      public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
        return new DataFileOutput(super.newOutputStream(path, overwrite));
      }
    };
  }

  @Override
  public long getPos() {
    return written + heldBytes;
  }

  @Override
  public void write(int value) throws IOException {
    makeRoom();
    held[heldBytes++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      makeRoom();
      int count = Math.min(length - done, held.length - heldBytes);
      System.arraycopy(bytes, offset + done, held, heldBytes, count);
      heldBytes += count;
      done += count;
    }
  }

  /**
   * Writes the checksums and ends the file, if the footer is complete. This cannot wait for {@link
   * #close}: Paimon flushes after the footer, records the position as the file's size, and only
   * then closes.
   */
  @Override
  public void flush() throws IOException {
    if (heldBytes < PARQUET_END_BYTES) {
      return;
    }
    byte[] end = Arrays.copyOfRange(held, heldBytes - PARQUET_END_BYTES, heldBytes);
    if (BlockChecksums.isParquetEnd(end)) {
      writeBlocks();
      finished = true;
      heldBytes = 0;
      byte[] tail = BlockChecksums.tail(written, crcs.build().toArray(), end);
      file.write(tail);
      written += tail.length;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void makeRoom() throws IOException {
    Preconditions.checkState(!finished, "A data file was written to after its footer");
    if (heldBytes == held.length) {
      writeBlocks();
    }
  }

  private void writeBlocks() throws IOException {
    int count = heldBytes - PARQUET_END_BYTES;
    file.write(held, 0, count);
    for (int at = 0; at < count; at += BLOCK_BYTES) {
      crcs.add(BlockChecksums.crcOf(held, at, Math.min(BLOCK_BYTES, count - at)));
    }
    written += count;
    System.arraycopy(held, count, held, 0, PARQUET_END_BYTES);
    heldBytes = PARQUET_END_BYTES;
  }
}
